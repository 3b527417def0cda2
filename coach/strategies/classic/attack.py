"""Shoot if the goal is open; otherwise pass or dribble, whichever opens it sooner."""

from collections.abc import Sequence
from math import pi

from coach.model.ball_model import GRAVITY, kick_distance, lob_speed, time_above, time_to_roll
from coach.model.geometry import Vec, wrap
from coach.model.scene import Robot
from coach.model.world import World
from coach.playbook.plans import Carry, Pass, Plan, Shot
from coach.playbook.situation import Situation
from coach.positioning.guide import Guide
from coach.settings import Settings
from coach.skills.kicking import can_lob, chip_powers, pass_power
from coach.strategies.classic.support import SupportCells

_AIMS = (0.0, 0.3, -0.3)  # shares of the goal's width
_OPENING_MARGIN = 0.02  # a lane must be this much wider to be chosen than to be kept
_PASS_PATIENCE = 2.0  # seconds that a passer waits for its receiver
_DRIBBLE_PATIENCE = 2.5  # seconds of carrying before any pass will do
_LAST_RESORT = 6.0  # seconds on the ball before shooting at a covered goal
_SHORTEST_PASS = 0.45


class ClassicAttack:
    on_the_move = False

    def __init__(self, settings: Settings) -> None:
        self._settings = settings.classic
        self._guide = Guide(settings.field, settings.positioning)
        self._cells = SupportCells(self._guide)
        self._pass_since = 0.0

    def choose(self, situation: Situation, carrier: Robot) -> Plan:
        world = situation.world.of(carrier)
        shot = self._open_shot(world, carrier, situation.plan)
        if shot:
            return shot
        if situation.age > _LAST_RESORT:
            return self._shot(world, _AIMS[1] if carrier.position.y < 0 else _AIMS[2])
        mates = [r for r in world.ours if r is not carrier and r.id != world.keeper_id]
        opponents = [robot.position for robot in world.theirs]
        foremost = max(mates, key=lambda robot: robot.position.x, default=None)
        mate = world.robot(situation.receiver_id) or foremost
        mine = self._guide.shoot(carrier.position, mate and mate.position, opponents)
        may_carry = world.can_dribble and world.carry_left > 0.15 and carrier.id != world.keeper_id
        if mate is not None:
            if not isinstance(situation.plan, Pass):
                self._pass_since = world.time
            if (
                isinstance(situation.plan, Pass)
                or not may_carry
                or situation.age > _DRIBBLE_PATIENCE
                or self._guide.shoot(mate.position, carrier.position, opponents).score > mine.score
            ):
                chosen = self.pass_to(situation, carrier, mate)
                if chosen:
                    return chosen
        if not may_carry and world.settings.rules.league:
            return self._shot(world, 0.0)
        return Carry(mine.target, world.field.their_goal)

    def _shot(self, world: World, share: float) -> Shot:
        field = world.field
        aim = Vec(field.half_length, share * field.goal_width)
        return Shot(aim, self._settings.shot_speed, 0.1 * field.goal_width)

    def _open_shot(self, world: World, carrier: Robot, last: Plan | None) -> Shot | None:
        ball, field = world.ball.position, world.field
        power = min(self._settings.shot_speed, world.kicker.max_power)
        if ball.distance(field.their_goal) > 0.7 * kick_distance(power, world.settings.ball):
            return None
        if field.half_length - ball.x < 0.3 * (abs(ball.y) - field.goal_width / 2):
            return None  # from so tight an angle the goal has no mouth
        if isinstance(last, Shot) and world.lane_is_open(ball, last.aim, carrier):
            return last
        for share in _AIMS:
            shot = self._shot(world, share)
            if world.lane_is_open(ball, shot.aim, carrier, margin=_OPENING_MARGIN):
                world.draw.line((ball, shot.aim), "white", "lanes")
                return shot
        return None

    def pass_to(self, situation: Situation, carrier: Robot, mate: Robot) -> Pass | None:
        """Aim where the receiver is going: firmly if it is there, softly if it is on its way."""
        world, settings = situation.world.of(carrier), self._settings
        ball = world.ball.position
        impatient = world.time - self._pass_since > _PASS_PATIENCE
        plan = situation.plan
        point = plan.aim if isinstance(plan, Pass) else self._cells.of(situation, mate)
        if ball.distance(point) < _SHORTEST_PASS:
            return None
        way = max(mate.position.distance(point) - world.contact, 0.0)
        firm = way < settings.firm_radius
        power = pass_power(world, carrier, point)
        power += settings.firm_extra if firm else settings.through_extra
        model, length = world.settings.ball, ball.distance(point)
        ball_time = time_to_roll(power * model.roll_ratio, length, model.roll_deceleration)
        due = firm or impatient or way / world.limits_of(mate).max_speed + 0.3 < min(ball_time, 2.0)
        blockers = world.blockers(ball, point, carrier, mate)
        world.draw.line((ball, point), "tomato" if blockers else "white", "lanes")
        if not blockers:
            return Pass(mate.id, point, power, due=due)
        if not can_lob(world):
            return Pass(mate.id, point, power) if situation.age > _LAST_RESORT / 1.5 else None
        furthest = max(ball.distance(robot.position) for robot in blockers)
        clear_until = time_above(world.limits.height, settings.lob_speed)[1]
        forward = max(
            lob_speed(length, settings.lob_speed, model),
            min(furthest + 1.5 * world.limits.radius, 0.7 * length) / clear_until,
        )
        upwards = settings.lob_speed
        if world.estimates.kicker(carrier.id).chip_angle.value:  # land where that lob would
            forward, upwards = chip_powers(world, carrier, 2 * forward * upwards / GRAVITY, upwards)
        return Pass(mate.id, point, forward, upwards, due=way < 0.4 or impatient)

    def support(self, situation: Situation, robots: Sequence[Robot]) -> dict[int, Vec]:
        return {robot.id: self._cells.of(situation, robot) for robot in robots}

    def first_touch(self, situation: Situation, robot: Robot, point: Vec) -> Vec | None:
        """Face the goal, ready to shoot, if the ball comes from nearly that direction."""
        goal, ball = situation.world.field.their_goal, situation.world.ball
        source = (-ball.velocity).angle if situation.pass_played else point.bearing(ball.position)
        return goal if abs(wrap(point.bearing(goal) - source)) < pi / 3 else None
