"""The strategy that measures: one robot at a time fetches the ball and kicks it."""

from collections import deque
from collections.abc import Iterable, Iterator
from math import copysign, inf, sin, tau
from typing import NamedTuple

from coach import skills
from coach.calibration.curve import reach
from coach.calibration.rolls import FEWEST_SIGHTINGS, Roll
from coach.errors import CoachError
from coach.model.geometry import ZERO, Vec
from coach.model.intent import Intent, Intents
from coach.model.world import World
from coach.skills.placing import place_ball
from coach.strategy import Strategy
from drivers.calibration.lanes import Lane, clear_lane
from drivers.calibration.watching import LatencyWatch, RollWatch

_ON_TEE, _OFF_TEE = 0.13, 0.3
_SPREAD = 0.1  # metres by which a kick may miss the lane's end
_STEADY_TIME = 0.25  # at rest before a kick, so that the robot's motion adds nothing to it
_SWAYS, _SWAY_SPEED, _SWAY_RATE = 5, 0.4, 4.0
_LONGEST_UNSEEN = 2.0
_MOST_MISFIRES = 8  # in a row, at rising powers


class Task(NamedTuple):
    robot: int
    power: float | None  # None measures the latency


class StuckError(Exception):
    """The robot needs a person, or a teleport, to go on. The text says what to do."""


class Routine(Strategy):
    """Each task is a generator of intents, which reads `_world` and `_robot` anew at each step."""

    name = "calibrate"

    def __init__(self) -> None:
        self.tasks: deque[Task] = deque()
        self.watch: LatencyWatch | RollWatch | None = None  # to be shown every tick
        self.sway: LatencyWatch | None = None  # a finished one
        self.rolls: list[Roll] = []
        self.request = ""  # the help that is needed
        self._steps: Iterator[Intent] | None = None
        self._misfires = 0
        self._deadline = inf

    def start_over(self) -> None:
        """Forget the task in hand, as after a halt: someone may have moved things."""
        self._steps, self.watch, self.request = None, None, ""

    def cut_short(self) -> None:
        """End the task in hand, but keep a kick whose ball was seen to roll."""
        if isinstance(self.watch, RollWatch) and self.watch.times:
            self._book(self.watch)
        self.start_over()

    def play(self, world: World) -> Intents:
        robot = world.robot(self.tasks[0].robot) if self.tasks else None
        if robot is None or self.request:
            return {}
        self._world, self._robot = world, robot
        self._steps = self._steps or self._carry_out(self.tasks[0])
        try:
            intent = next(self._steps, None)
        except StuckError as error:
            self.request = str(error)
            return {}
        if intent is None:
            self.start_over()
        return {robot.id: (intent or self._still("wait")).named("Kicker")}

    set_piece = play

    def _carry_out(self, task: Task) -> Iterator[Intent]:
        world = self._world
        crossing = world.field.length / world.limits.max_speed
        self._deadline = world.time + world.settings.rules.stall_time + 4 * crossing
        yield from self._sway() if task.power is None else self._kick(task.power)

    def _sway(self) -> Iterator[Intent]:
        """Drive to and fro for the latency, gently enough for any motor to keep up."""
        limits, ball = self._world.limits, self._world.ball.position
        way = Vec(-copysign(1.0, ball.x), 0.0)
        spot = Vec(way.x * 0.4 * self._world.field.half_length, self._lane(inf).tee.y)
        while self._robot.position.distance(spot) > _ON_TEE or not self._faces(way):
            self._check_time("the robot does not get where it is sent: try coach doctor --move")
            yield skills.go_to(self._world, self._robot, spot, spot + way * 100)
        yield from self._stand(0.5)
        speed = min(_SWAY_SPEED, limits.max_speed / 2)
        rate = min(_SWAY_RATE, limits.max_acceleration / speed / 2)
        self.watch, started = LatencyWatch(self._robot), self._world.time
        while (phase := (self._world.time - started) * rate) < _SWAYS * tau:
            yield Intent(spot, way.angle, "latency", way * (speed * sin(phase)))
        self.sway = self.watch
        self.tasks.popleft()

    def _kick(self, power: float) -> Iterator[Intent]:
        while not (self._robot.has_ball if self._world.can_dribble else self._world.ball_rests):
            self._check_ball()
            fetching = self._world.can_dribble
            yield skills.fetch(self._world, self._robot) if fetching else self._still("wait")
        tee, end = self._lane(1.3 * reach(self._world.kicker.curve(self._robot.id), power))
        ball = self._world.ball.position
        if not self._world.can_dribble and self._world.lane_is_open(ball, end, self._robot):
            tee = ball  # pushing it anywhere takes long, and half the field is run enough
        watch, aimed_since, on_tee = None, inf, False
        while not (watch and (watch.times or watch.over)):
            self._check_ball()
            world, robot = self._world, self._robot
            on_tee = world.ball.position.distance(tee) < (_OFF_TEE if on_tee else _ON_TEE)
            intent = skills.kick(world, robot, end, power, spread=_SPREAD)
            if intent.kick and world.can_dribble:  # or it would follow a weak kick and catch it
                intent = intent._replace(velocity=ZERO, spin=0.0)
            aimed_since = min(aimed_since, world.time) if intent.kick and on_tee else inf
            if watch and watch.power:  # it is on its way, and the robot must not follow
                yield intent if intent.kick else self._still("kick")
            elif not on_tee:
                yield place_ball(world, robot, tee)
            elif world.time - aimed_since >= _STEADY_TIME * world.can_dribble:
                watch = self.watch = RollWatch(world.settings, robot)
                yield intent
            else:
                yield intent._replace(kick=0.0)
        while not watch.over:
            yield self._still("watch")
        self._book(watch)

    def _book(self, watch: RollWatch) -> None:
        if len(watch.times) >= FEWEST_SIGHTINGS:
            self.rolls.append(Roll(self._robot.id, watch.power, watch.times, watch.travel))
            self._misfires = 0
        else:
            self._misfires += 1
        if self._misfires == 2 * _MOST_MISFIRES:
            raise CoachError(
                f"no ball was seen to roll from {self._misfires} kicks in a row: "
                f"check {self._robot.name}'s kicker and ball sensor"
            )
        if self._misfires % 2 == 0:  # a misfire gets one more try
            self.tasks.popleft()

    def _lane(self, run: float) -> Lane:
        lane = clear_lane(self._world, self._robot, run)
        if lane is None:
            raise StuckError("other robots are in the way: take them off the field")
        return lane

    def _check_ball(self) -> None:
        ball, field = self._world.ball, self._world.field
        lost = ball.unseen > _LONGEST_UNSEEN and not self._robot.has_ball
        if lost or not field.contains(ball.position, max(field.margin, field.goal_depth) + 0.05):
            raise StuckError("the ball is out of sight or reach: put it on the field")
        self._check_time("the robot cannot get the ball: put it in the open")

    def _check_time(self, request: str) -> None:
        if self._world.time > self._deadline:
            raise StuckError(request)

    def _faces(self, way: Vec) -> bool:
        return Vec.polar(self._robot.heading).dot(way) > 0.995

    def _stand(self, seconds: float) -> Iterable[Intent]:
        until = self._world.time + seconds
        while self._world.time < until:
            yield self._still("wait")

    def _still(self, state: str) -> Intent:
        return Intent(self._robot.position, self._robot.heading, state, ZERO, 0.0)
