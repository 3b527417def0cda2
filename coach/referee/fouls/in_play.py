"""Fouls while the ball is in play."""

from collections.abc import Iterator
from math import copysign, hypot, inf

from coach.analysis.touches import same_robot
from coach.model.ball_model import GRAVITY
from coach.model.geometry import Vec, clamp
from coach.model.scene import Ball, Robot, Scene
from coach.referee.fouls.cards import CARD_TIME
from coach.referee.fouls.foul import Foul, FoulRule, Offence, foul_by
from coach.referee.restart import IN_PLAY_DISTANCE
from coach.referee.spots import sidelined
from coach.referee.state import GameState, Phase
from coach.settings import Settings
from coach.settings.field import Field
from coach.teams import Team

MAX_DRIBBLE = 1.0
DRIBBLE_GAP = 0.01  # a ball this near is still being dribbled, as an AutoReferee sees it
SEPARATION = 0.02  # the gap at which the ball has visibly left a robot
MAX_BALL_SPEED = 6.5
SPEED_CHECK_TIME = 0.1
REMOVAL_TIME = 10.0  # of play after a card, for its robot to leave
REMOVAL_GRACE = 2.0  # after every restart
WALL_HEIGHT = 0.1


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
            inside = distance_to_area(robot.position, end, self.settings.field) < radius
            if inside and self.may_blame(robot.team, state):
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
    """Keeping the ball for more than a metre, in a straight line from the first contact.

    Each robot has its own first contact: an opponent's touch does not start the metre again.
    """

    _starts: dict[str, Vec] | None = None

    def check(self, scene: Scene, state: GameState) -> Iterator[Foul]:
        ball, before, self._starts = scene.ball.position, self._starts or {}, {}
        for robot in self.touches.near:
            reach = self.settings.team(robot.team).robots.radius + self.settings.ball.radius
            if robot.position.distance(ball) > reach + DRIBBLE_GAP:
                continue
            start = self._starts[robot.name] = before.get(robot.name, ball)
            if same_robot(robot, self.touches.current) and ball.distance(start) > MAX_DRIBBLE:
                yield foul_by(robot, Offence.DRIBBLING, state, start)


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
            if self._speed > MAX_BALL_SPEED and self.may_blame(kicker.team, state):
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
        if state.phase is Phase.PENALTY or not self.settings.field.in_area(ball):
            self._since = None
        elif self._since is None:
            self._since = state.clock
        elif state.clock - self._since >= self.settings.rules.stall_time:
            team = state.defender_at(ball.x)
            yield Foul(team, state.keepers.of(team), Offence.BALL_HELD, state.clock, ball)

    @property
    def counting(self) -> bool:
        return self._since is not None


class TooManyRobots(FoulRule):
    """Playing on with more robots than a team's cards allow."""

    _since: float | None = None

    def check(self, scene: Scene, state: GameState) -> Iterator[Foul]:
        self._since = state.clock if self._since is None else self._since
        if state.clock - self._since < REMOVAL_GRACE:
            return
        for team in Team:
            fresh = sum(left > CARD_TIME - REMOVAL_TIME for left in state.card_times.of(team))
            if surplus := surplus_robots(team, scene, state, self.settings)[fresh:]:
                yield foul_by(surplus[-1], Offence.TOO_MANY_ROBOTS, state, scene.ball.position)


def surplus_robots(team: Team, scene: Scene, state: GameState, settings: Settings) -> list[Robot]:
    """The robots on the field beyond those that a team with cards may have, never the keeper."""
    if not (state.card_times.of(team) or state.red_cards.of(team)):
        return []
    robots = [r for r in scene.robots if r.team is team and not sidelined(r, settings)]
    robots.sort(key=lambda robot: (robot.id != state.keepers.of(team), robot.id))
    return robots[state.allowed.of(team) or len(robots) :]


def clears_wall(ball: Ball, field: Field) -> bool:
    """Whether a ball that is leaving the field will fly over the wall."""
    ways = zip((field.wall_x, field.wall_y), ball.position, ball.velocity, strict=True)
    seconds = min(
        (copysign(wall, speed) - at) / speed if speed else inf for wall, at, speed in ways
    )
    seconds = clamp(seconds, 0.0, 10.0)
    return ball.height + ball.climb * seconds - GRAVITY * seconds**2 / 2 > WALL_HEIGHT
