"""The physics that a simulator really has, which need not be what the coach believes."""

from collections.abc import Iterable, Mapping
from math import inf, radians, sqrt, tan
from random import Random
from typing import Any, NamedTuple

from coach.model.ball_model import GRAVITY
from coach.model.kick_model import curve_slope
from coach.settings import Settings
from coach.settings.ball import BallSettings
from coach.teams import Team


class Physics(NamedTuple):
    """Each field is a key of `[simulator]`. The defaults are grSim's."""

    slide_deceleration: float
    roll_deceleration: float
    roll_ratio: float
    floor_bounce: float
    vision_delay: float
    command_delay: float
    air_drag: bool = True
    wall_bounce: float = 0.5
    robot_bounce: float = 0.0
    break_beam: bool = False
    kicker_strength: float = 1.0
    kicker_scatter: float = 0.0
    kicker_rebound: float = 0.2
    kicker_slide: float = 1.0
    kicker_carry: float = 0.0
    chip_angle: float = 0.0
    dribbler_grip: float = 400.0
    catch_speed: float = inf


CARPET = Physics(
    slide_deceleration=2.8,
    roll_deceleration=0.5,
    roll_ratio=0.64,
    floor_bounce=0.5,
    vision_delay=0.035,
    command_delay=0.01,
    air_drag=False,
    robot_bounce=0.5,
    break_beam=True,
    kicker_scatter=0.03,
    kicker_rebound=0.55,
    kicker_slide=0.35,
    kicker_carry=1.0,
    chip_angle=radians(45),
    dribbler_grip=6.0,
    catch_speed=3.5,
)
_STRENGTH_RANGE = {"grsim": 0.0, "carpet": 0.1, "random": 0.2}  # either way, by robot


def true_physics(settings: Settings, seed: int, robot: str | None = None) -> Physics:
    """A match's physics, or those of one robot in it, such as "blue3"."""
    simulator, ball, latency = settings.simulator, settings.ball, settings.latency
    if simulator.physics == "grsim":
        slowing = ball.slide_deceleration, ball.roll_deceleration
        physics = Physics(*slowing, ball.roll_ratio, ball.bounce, latency.vision, latency.command)
    else:
        physics = CARPET if simulator.physics == "carpet" else _draw(Random(f"physics {seed}"))
    stated: Mapping[str, Any] = simulator.stated
    if robot:
        error = _STRENGTH_RANGE[simulator.physics] * Random(f"{robot} {seed}").uniform(-1, 1)
        physics = physics._replace(kicker_strength=1 + error)
        stated = {**stated, **stated.get("per_robot", {}).get(robot, {})}
    physics = physics._replace(**{key: stated[key] for key in stated.keys() & Physics._fields})
    return physics._replace(
        slide_deceleration=physics.slide_deceleration * simulator.ball_friction,
        roll_deceleration=physics.roll_deceleration * simulator.ball_friction,
    )


def _draw(random: Random) -> Physics:
    latency, grip = random.uniform(0.02, 0.1), 2.5 * 160 ** random.random()
    return CARPET._replace(
        slide_deceleration=random.uniform(2, 11),
        roll_deceleration=random.uniform(0.2, 0.9),
        roll_ratio=random.uniform(0.6, 0.72),
        floor_bounce=random.uniform(0.4, 0.6),
        vision_delay=0.8 * latency,
        command_delay=0.2 * latency,
        wall_bounce=random.uniform(0.4, 0.7),
        robot_bounce=random.uniform(0.2, 0.6),
        kicker_rebound=random.uniform(0, 0.6),
        kicker_slide=random.uniform(0, 1),
        chip_angle=radians(random.uniform(30, 55)),
        dribbler_grip=grip,
        catch_speed=1.4 * sqrt(grip),  # it brakes the ball over the same distance
    )


def informed(settings: Settings, seed: int, teams: Iterable[Team] = tuple(Team)) -> Settings:
    """The settings with `teams` told the true physics of the match with this seed.

    Those teams do not learn. The other team's beliefs and the physics stay as they were.
    """
    physics = true_physics(settings, seed)
    ball = true_ball(physics, settings.ball)

    def kicker(own: Physics) -> dict[str, float]:
        strength = min(max(own.kicker_strength, 0.1), 3.0)
        slope = curve_slope(strength, ball)
        return {"a": slope, "chip_strength": strength, "chip_angle": own.chip_angle}

    def dribbler(own: Physics) -> dict[str, float]:
        grip = max(own.dribbler_grip, 0.1)
        return {"dribbler_grip": grip, "catch_speed": min(own.catch_speed, 30.0)}

    changes = {}
    for team in teams:
        own = settings.team(team)
        robots = {n: true_physics(settings, seed, f"{team}{n}") for n in own.squad}
        changes[team.value] = {
            "learn": False,
            "ball": ball.model_dump(),
            "latency": {"vision": physics.vision_delay, "command": physics.command_delay},
            "robots": dribbler(physics) | {"per_robot": {n: dribbler(robots[n]) for n in robots}},
            "kick": {
                **kicker(physics),
                "d0": 1000 * (own.robots.front + ball.radius),
                "rebound": physics.kicker_rebound,
                "slide": physics.kicker_slide,
                "carry": physics.kicker_carry,
                "per_robot": {n: kicker(robots[n]) for n in robots},
            },
        }
    return settings.overridden(changes)


def true_ball(physics: Physics, believed: BallSettings) -> BallSettings:
    """The ball model that describes some physics."""
    slide, roll, lost = (
        physics.slide_deceleration,
        physics.roll_deceleration,
        1 - physics.roll_ratio,
    )
    # The first bounce takes what friction can in that blow, and at most what ends the slide.
    friction = slide / GRAVITY * (1 + physics.floor_bounce) * tan(physics.chip_angle or radians(45))
    first_hop_ratio = 1 - min(lost, friction)
    if physics.air_drag:  # which also slows the spin that the sliding ball has to reach
        lost = min(lost * slide / max(slide - roll, 0.1), 0.9)
    return believed.replaced(
        slide_deceleration=min(slide, 50.0),
        roll_deceleration=min(roll, 5.0),
        roll_ratio=1 - lost,
        bounce=physics.floor_bounce,
        first_hop_ratio=first_hop_ratio,
        wall_bounce=physics.wall_bounce,
        robot_bounce=physics.robot_bounce,
    )
