"""Fouls while the ball is in play."""

from collections.abc import Iterator
from math import hypot, inf, sqrt

from coach.analysis.touches import same_robot
from coach.model.ball_model import GRAVITY
from coach.model.geometry import Vec
from coach.model.scene import Ball, Robot, Scene
from coach.referee.fouls.foul import Foul, FoulRule, Offence, foul_by
from coach.referee.restart import IN_PLAY_DISTANCE
from coach.referee.state import GameState, Phase
from coach.settings.field import Field
from coach.teams import Team

MAX_DRIBBLE = 1.0
SEPARATION = 0.02  # the gap at which the ball has visibly left a robot
MAX_BALL_SPEED = 6.5
SPEED_CHECK_TIME = 0.1
CRASH_SPEED = 1.5
SHARED_BLAME = 0.3
CRASH_PAUSE = 2.0  # one collision is one foul
CRASH_LOOK_AHEAD = 0.02


def distance_to_area(point: Vec, end: float, field: Field) -> float:
    """How far a point is from the defense area at the end with that sign."""
    if field.area_depth == 0:
        return inf
    front = field.half_length - field.area_depth - point.x * end
    return hypot(max(front, 0.0), max(abs(point.y) - field.area_width / 2, 0.0))


class AttackerInArea(FoulRule):
    """Touching the ball while even partly inside the opponents' area."""

    def check(self, scene: Scene, state: GameState) -> Iterator[Foul]:
        if robot := self.touches.current:
            end = state.attack_sign(robot.team)
            radius = self.settings.team(robot.team).robots.radius
            if distance_to_area(robot.position, end, self.settings.field) < radius:
                yield foul_by(robot, Offence.ATTACKER_IN_AREA, state)


class DefenderInArea(FoulRule):
    """Touching the ball while wholly inside one's own area, unless as the keeper."""

    def check(self, scene: Scene, state: GameState) -> Iterator[Foul]:
        robot = self.touches.current
        if robot and robot.id != state.keepers.of(robot.team):
            radius = self.settings.team(robot.team).robots.radius
            at_home = state.defender_at(robot.position.x) is robot.team
            if at_home and self.settings.field.in_area(robot.position, -radius):
                yield foul_by(robot, Offence.DEFENDER_IN_AREA, state)


class DoubleTouch(FoulRule):
    """The taker of a restart touching the ball, once it is in play, before anyone else has."""

    _origin: Vec | None = None
    _kicker: Robot | None = None
    _settled = False

    def check(self, scene: Scene, state: GameState) -> Iterator[Foul]:
        if self._settled:
            return
        ball, robot = scene.ball, self.touches.current
        self._origin = self._origin or ball.position
        if state.phase is Phase.KICKOFF or state.phase is Phase.FREE_KICK:
            self._kicker = self.touches.last
        elif self._kicker is None or (robot and not same_robot(robot, self._kicker)):
            self._settled = True
        elif robot and self.touches.gap < SEPARATION:
            # A ball that is only just leaving the kicker is still the first touch.
            away = (ball.position - robot.position).unit()
            leaving = (ball.velocity - robot.velocity).dot(away) > 0.3
            travelled = ball.position.distance(self._origin)
            if travelled > IN_PLAY_DISTANCE + (0.1 if leaving else 0.0):
                yield foul_by(robot, Offence.DOUBLE_TOUCH, state, self._origin)


class Dribbling(FoulRule):
    """Keeping the ball for more than a metre, in a straight line from the first contact."""

    _carrier: Robot | None = None
    _start = Vec(0.0, 0.0)

    def check(self, scene: Scene, state: GameState) -> Iterator[Foul]:
        robot, ball = self.touches.current, scene.ball.position
        if self.touches.gap > SEPARATION:
            self._carrier = None
        elif robot and not same_robot(robot, self._carrier):
            self._carrier, self._start = robot, ball
        elif robot and ball.distance(self._start) > MAX_DRIBBLE:
            yield foul_by(robot, Offence.DRIBBLING, state, self._start)


class BallSpeed(FoulRule):
    """A tracker overshoots at a kick, so a kick that looks too fast is checked a moment later."""

    _kicker: Robot | None = None
    _kicked = 0.0
    _speed = 0.0

    def check(self, scene: Scene, state: GameState) -> Iterator[Foul]:
        ball, last = scene.ball, self.touches.last
        if self._kicker is None:
            self._speed = hypot(*ball.velocity, ball.climb)
            if self._speed > MAX_BALL_SPEED:
                self._kicker, self._kicked = last, state.clock
            return
        age, untouched = state.clock - self._kicked, same_robot(last, self._kicker)
        if untouched:
            self._speed = self._launch_speed(ball, age)
        if age >= SPEED_CHECK_TIME or not untouched:
            kicker, self._kicker = self._kicker, None
            if self._speed > MAX_BALL_SPEED:
                yield foul_by(kicker, Offence.BALL_SPEED, state)

    def _launch_speed(self, ball: Ball, age: float) -> float:
        if ball.height > 0:
            return hypot(*ball.velocity, ball.climb + GRAVITY * age)
        return ball.velocity.length + self.settings.ball.slide_deceleration * age


class BallHeld(FoulRule):
    """Leaving the ball in one's own area for as long as a stall takes."""

    _since: float | None = None

    def check(self, scene: Scene, state: GameState) -> Iterator[Foul]:
        ball = scene.ball.position
        if not self.settings.field.in_area(ball):
            self._since = None
        elif self._since is None:
            self._since = state.clock
        elif state.clock - self._since >= self.settings.rules.stall_time:
            team = state.defender_at(ball.x)
            yield Foul(team, state.keepers.of(team), Offence.BALL_HELD, state.clock, ball)

    @property
    def counting(self) -> bool:
        return self._since is not None


class Crash(FoulRule):
    """Opponents meeting too fast. The faster one is to blame, or both if there is little in it."""

    _pause_until = -inf

    def check(self, scene: Scene, state: GameState) -> Iterator[Foul]:
        if state.clock < self._pause_until:
            return
        contact = self.settings.blue.robots.radius + self.settings.yellow.robots.radius
        near, blue = contact + 0.2, Team.BLUE
        yellows = [(robot.position.x, robot) for robot in scene.robots if robot.team is not blue]
        for one in scene.robots:
            if one.team is blue:
                x = one.position.x
                for other_x, other in yellows:
                    if -near < other_x - x < near and _crashing(one, other, contact):
                        self._pause_until = state.clock + CRASH_PAUSE
                        lead = one.velocity.length - other.velocity.length
                        if lead > -SHARED_BLAME:
                            yield foul_by(one, Offence.CRASH, state)
                        if lead < SHARED_BLAME:
                            yield foul_by(other, Offence.CRASH, state)


def _crashing(one: Robot, other: Robot, contact: float) -> bool:
    """Judged just before the impact, since the impact takes the speed away."""
    if one.position.distance(other.position) > contact + 0.2:
        return False
    apart, motion = other.position - one.position, one.velocity - other.velocity
    speed = motion.length
    if speed <= CRASH_SPEED or apart.dot(motion) <= 0:
        return False
    miss = abs(apart.cross(motion)) / speed
    if miss >= contact:
        return False
    depth = sqrt(contact**2 - miss**2)
    seconds = (apart.dot(motion) / speed - depth) / speed
    return seconds <= CRASH_LOOK_AHEAD and speed * depth / contact > CRASH_SPEED
