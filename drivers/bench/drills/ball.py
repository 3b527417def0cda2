"""Drills with the ball."""

from collections.abc import Callable
from math import pi
from random import Random

from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.playbook.plans import Carry, Plan
from coach.playbook.playbook import Playbook
from coach.playbook.situation import Situation
from coach.settings import Settings
from drivers.bench.drills.bounds import spare_time
from drivers.config.strategy_file import load_strategy
from drivers.match.moment import Moment
from drivers.match.scenario import Scenario

TIGHT = 0.1  # seconds to spare
_ONE_TOUCH = 0.15  # seconds on the kicker, at most


def _point(random: Random, x: tuple[float, float], y: float) -> Vec:
    return Vec(random.uniform(*x), random.uniform(-y, y))


def _wanted(spare: float, tight: bool) -> bool:
    return 0 < spare < TIGHT if tight else spare >= TIGHT


def _touches(moment: Moment, robot: Robot, settings: Settings) -> bool:
    reach = settings.blue.robots.radius + settings.ball.radius + 0.003
    return robot.position.distance(moment.ball.position) < reach


def intercept(
    stage: Callable[..., Scenario], strategy: str, settings: Settings, random: Random, tight: bool
) -> dict[str, float]:
    """A ball that would leave the field must be stopped or turned by a lone robot."""
    field = settings.field

    while True:
        robot, ball = _point(random, (-0.8, 0.8), 0.8), _point(random, (-0.8, 0.8), 0.9)
        velocity = Vec.polar(random.uniform(-pi, pi), random.uniform(1.2, 2.5))
        rest = ball + velocity * (velocity.length / (2 * settings.ball.roll_deceleration))
        off_line = abs(velocity.unit().cross(robot - ball)) > 0.15
        leaves = off_line and not field.contains(rest)
        if leaves and _wanted(spare_time(robot, ball, velocity, settings), tight):
            break
    pose = (*robot, robot.bearing(ball))
    scenario = stage(strategy, ours={0: pose}, ball=ball, ball_velocity=velocity)
    met = caught = False
    while not caught and (moment := scenario.step()).time < 4:
        if not field.contains(moment.ball.position, settings.ball.radius):
            break
        turned = abs(velocity.unit().cross(moment.ball.position - ball)) > 0.06
        turned |= moment.time > 0.2 and velocity.unit().dot(moment.ball.velocity) < -0.3
        caught = moment.ours[0].has_ball
        met |= caught or turned or _touches(moment, moment.ours[0], settings)
    return {"intercepted": met, "on the kicker": caught}


def forced_passes(name: str, passer: int) -> Playbook:
    """`classic` or `modern` with two robots: one only passes, and the other keeps the ball."""

    class ForcedPasses(type(load_strategy(name))):  # type: ignore[misc]
        def attack(self, situation: Situation, carrier: Robot) -> Plan:
            mate = next(robot for robot in situation.world.ours if robot is not carrier)
            chosen = (
                self._attack.pass_to(situation, carrier, mate) if carrier.id == passer else None
            )
            return chosen or Carry(carrier.position, mate.position)

        def first_touch(self, situation: Situation, robot: Robot, point: Vec) -> None:
            return None

    return ForcedPasses()


def forced_pass(
    stage: Callable[..., Scenario], strategy: str, settings: Settings, random: Random, tight: bool
) -> dict[str, float]:
    """No opponents, and the carrier may only pass. Its teammate must end up holding the ball."""
    ball = mate = Vec(0.0, 0.0)
    while ball.distance(mate) < 0.9:
        ball, mate = (_point(random, (-0.7, 0.7), 0.7) for _ in "ab")
    heading = random.uniform(-pi, pi)
    poses = {0: (*(ball - Vec.polar(heading, 0.2)), heading), 1: (*mate, random.uniform(-pi, pi))}
    scenario = stage(forced_passes(strategy, 0), ours=poses, ball=ball)
    held, kicked = 0.0, None
    while (moment := scenario.step()).time < (7 if kicked is None else kicked + 3):
        if kicked is None and moment.commands[0].kick:
            kicked = moment.time
        held = held + scenario.match.simulator.period if moment.ours[1].has_ball else 0.0
        if held > 0.1 or not settings.field.contains(moment.ball.position):
            break
    return {"completed": held > 0.1 and kicked is not None}


def one_touch(
    stage: Callable[..., Scenario], strategy: str, settings: Settings, random: Random, tight: bool
) -> dict[str, float]:
    """A lone robot before an empty goal. The ball comes from up to 60 degrees off the shot."""
    field = settings.field
    while True:
        robot = _point(random, (-0.3, 0.7), 0.7)
        source = robot.bearing(field.their_goal) + random.choice((-1, 1)) * random.uniform(
            0.35, 1.05
        )
        ball = robot + Vec.polar(source, random.uniform(0.9, 1.4))
        if field.contains(ball, -0.03) and not field.in_area(ball):
            break
    aim = robot + Vec.polar(source + pi / 2, random.uniform(-0.1, 0.1))
    velocity = (aim - ball).unit() * random.uniform(1.7, 2.5)
    scenario = stage(strategy, ours={0: (*robot, source)}, ball=ball, ball_velocity=velocity)
    while (moment := scenario.step()).time < 3 and not moment.scored:
        if not field.contains(moment.ball.position, 0.05):
            break
    contact = sum(_touches(past, past.ours[0], settings) for past in scenario.history)
    quick = contact * scenario.match.simulator.period <= _ONE_TOUCH
    return {"scored with one touch": moment.scored and quick, "scored": moment.scored}


def save(
    stage: Callable[..., Scenario], strategy: str, settings: Settings, random: Random, tight: bool
) -> dict[str, float]:
    """A shot on target that misses the keeper where it stands, at the edge of its area."""
    field, radius = settings.field, settings.blue.robots.radius
    while True:
        inside = field.our_goal + Vec.polar(random.uniform(-1.3, 1.3), 0.4)
        keeper, ball = field.outside_areas(inside, radius + 0.04), _point(random, (-0.4, 0.9), 0.9)
        aim = field.our_goal + Vec(0.0, random.uniform(-0.4, 0.4) * field.goal_width)
        velocity = (aim - ball).unit() * random.uniform(2.0, 3.6)
        misses = abs(velocity.unit().cross(keeper - ball)) > radius + settings.ball.radius
        if misses and _wanted(spare_time(keeper, ball, velocity, settings), tight):
            break
    pose = (*keeper, keeper.bearing(ball))
    scenario = stage(strategy, ours={0: pose}, ball=ball, ball_velocity=velocity)
    while (moment := scenario.step()).time < 2.5 and field.contains(moment.ball.position, 0.03):
        pass
    return {"saved": not moment.conceded}
