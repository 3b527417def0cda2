"""Drills without opponents, for a team that keeps what it has learnt in a match."""

from math import pi, sqrt
from random import Random

from coach import skills
from coach.model.ball_model import GRAVITY
from coach.model.geometry import Vec
from coach.model.intent import Intents
from coach.model.scene import Ball, Placement, Robot
from coach.model.world import World
from coach.referee.fixed import FixedReferee
from coach.referee.state import GameState, Phase
from coach.strategy import Strategy
from coach.teams import Team
from drivers.bench.drills.ball import forced_passes
from drivers.match.match import Match
from drivers.match.moment import Moment

_FORGETTING = 2.5  # seconds after which the tracker has given up the robots that were taken off
_AT_KICKER = 0.15  # metres from a robot's centre to a ball that has arrived
_FIRST_TOUCH = 0.15  # seconds from then to a kick
_CONTROL = 0.5  # seconds from then in which a receiver must have held the ball...
_HELD = 0.1  # ...for this long
_PRACTICE_CHIPS = 5
# Metres, on a small field and on a large one. The longest chips are within a weak kicker's reach.
_SHOTS = (0.65, 1.6), (1.5, 4.0)
_PASSES = (0.9, 1.8), (1.5, 5.0)
_CHIPS = (0.6, 1.3), (1.0, 2.1)


class Chipper(Strategy):
    """Chips the ball to land on `point`."""

    point = Vec(0.0, 0.0)

    def play(self, world: World) -> Intents:
        return {robot.id: skills.chip_to(world, robot, self.point) for robot in world.ours}


class Practice:
    """Blue's robots of a match, alone on its field. Shots and passes teach them nothing more."""

    def __init__(self, played: Match, random: Random) -> None:
        self._played, self._random = played, random
        self._field, ids = played.settings.field, played.settings.blue.ids
        self._large = self._field.length > 5
        self._pair = random.sample(ids[1:] if self._large else ids, 2)

    def first_touches(self, strategy: Strategy, count: int) -> list[bool | None]:
        """Whether each first-touch shot went into the empty goal. None: it was not taken."""
        ready = self._alone(strategy, self._pair[:1])
        return [self._first_touch(ready.copy()) for _ in range(count)]

    def passes(self, strategy: Strategy, count: int) -> list[bool]:
        """Whether each forced pass was under the receiver's control soon after it arrived."""
        ready = self._alone(forced_passes(strategy.name, self._pair[0]), self._pair)
        return [self._pass(ready.copy()) for _ in range(count)]

    def chips(self, chipper: Chipper, count: int) -> list[float]:
        """Each chip's length over the one that was meant, after five by the same robot."""
        match = self._alone(chipper, self._pair[:1])
        return [self._chip(match) for _ in range(_PRACTICE_CHIPS + count)][_PRACTICE_CHIPS:]

    def _alone(self, strategy: Strategy, numbers: list[int]) -> Match:
        fork, referee = self._played.copy(), FixedReferee(GameState())
        match = Match(backend=fork.backend, referee=referee, blue=strategy, yellow="idle", seed=0)
        match.tick.tracker = fork.tick.tracker
        for robot in match.simulator.truth().robots:
            if robot.team is Team.YELLOW or robot.id not in numbers:
                match.simulator.remove(robot.team, robot.id)
        match.run(_FORGETTING)
        return match

    def _start(self, match: Match, ball: Vec, *poses: tuple[Vec, float]) -> None:
        referee = match.tick.referee
        assert isinstance(referee, FixedReferee)
        referee.game = GameState()
        match.run(0.2)  # the last commands are still on their way
        robots = (Robot(Team.BLUE, n, *pose) for n, pose in zip(self._pair, poses, strict=False))
        match.place(Placement(Ball(ball), tuple(robots)))
        match.run(0.5)
        referee.game = GameState(Phase.PLAY, time_left=300)

    def _in_play(self, *points: Vec) -> bool:
        field = self._field
        return all(field.contains(p, -0.15) and not field.in_area(p, 0.2) for p in points)

    def _lane(self, lengths: tuple[float, float]) -> tuple[Vec, Vec]:
        field, random = self._field, self._random
        while True:
            start = Vec(
                field.length * (random.random() - 0.5), field.width * (random.random() - 0.5)
            )
            end = start + Vec.polar(random.uniform(-pi, pi), random.uniform(*lengths))
            if self._in_play(start, end):
                return start, end

    def _first_touch(self, match: Match) -> bool | None:
        """The ball comes from 20 to 60 degrees off the shot, and up to 0.1 m wide."""
        field, random, simulator = self._field, self._random, match.simulator
        while True:
            away = Vec.polar(random.uniform(-0.7, 0.7), random.uniform(*_SHOTS[self._large]))
            robot = field.their_goal - away
            source = away.angle + random.choice((-1, 1)) * random.uniform(0.35, 1.05)
            length = random.uniform(0.9, 1.4) * (2 if self._large else 1)
            if self._in_play(robot, start := robot + Vec.polar(source, length)):
                break
        self._start(match, start, (robot, source))
        aim = robot + Vec.polar(source + pi / 2, random.uniform(-0.1, 0.1))
        slowing = 2 * simulator.physics.roll_deceleration * length
        speed = sqrt(random.uniform(1.3, 2.3) ** 2 + slowing)
        simulator.place(Placement(Ball(start, (aim - start).unit() * speed)))
        arrived = self._until_arrival(match, self._pair[0], 3.0)
        match.run(_FIRST_TOUCH)
        if not arrived or simulator.since_kick(Team.BLUE, self._pair[0]) > 2 * _FIRST_TOUCH:
            return None
        ball = match.run(3, until=lambda now: not field.contains(now.ball.position)).ball
        early = (ball.position.x - field.half_length) / max(ball.velocity.x, 1e-9)
        return early >= 0 and abs(ball.position.y - ball.velocity.y * early) < field.goal_width / 2

    def _until_arrival(self, match: Match, number: int, seconds: float) -> bool:
        def arrived(now: Moment) -> bool:
            return now.ours[number].position.distance(now.ball.position) < _AT_KICKER

        return arrived(match.run(seconds, until=arrived))

    def _pass(self, match: Match) -> bool:
        random, (passer, receiver) = self._random, self._pair
        ball, mate = self._lane(_PASSES[self._large])
        heading = random.uniform(-pi, pi)
        behind = ball - Vec.polar(heading, 0.2)
        self._start(match, ball, (behind, heading), (mate, random.uniform(-pi, pi)))
        match.run(7, until=lambda _: match.simulator.since_kick(Team.BLUE, passer) < 0.1)
        if not self._until_arrival(match, receiver, 4.0):
            return False
        period, held = match.simulator.period, 0.0
        for _ in range(round(_CONTROL / period)):
            held = held + period if match.step().ours[receiver].has_ball else 0.0
            if held > _HELD:
                return True
        return False

    def _chip(self, match: Match) -> float:
        start, point = self._lane(_CHIPS[self._large])
        heading = start.bearing(point) + self._random.uniform(-1, 1)
        chipper = match.tick.coaches[Team.BLUE].strategy
        assert isinstance(chipper, Chipper)
        chipper.point = point
        self._start(match, start, (start - Vec.polar(heading, 0.2), heading))
        ball = match.run(5, until=lambda now: now.ball.climb > 0.5).ball
        falling = sqrt(ball.climb**2 + 2 * GRAVITY * ball.height)
        origin = ball.position - ball.velocity * ((falling - ball.climb) / GRAVITY)
        length = ball.velocity.length * 2 * falling / GRAVITY
        match.run(1.2)
        return length / origin.distance(point)
