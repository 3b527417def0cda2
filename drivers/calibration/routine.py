"""The strategy that measures: one robot at a time fetches the ball and kicks it."""

from collections import deque
from collections.abc import Iterable, Iterator
from math import copysign, cos, inf, pi, sin, sqrt, tau
from typing import NamedTuple

from coach import skills
from coach.calibration.curve import reach
from coach.calibration.rolls import FEWEST_SIGHTINGS, Roll
from coach.errors import CoachError
from coach.model.ball_model import GRAVITY
from coach.model.geometry import ZERO, Vec
from coach.model.intent import Intent, Intents
from coach.model.scene import Robot
from coach.model.world import World
from coach.skills.placing import place_ball
from coach.strategy import Strategy
from drivers.calibration.lanes import Lane, clear_lane, clear_pass
from drivers.calibration.watching import LatencyWatch, RollWatch

_ON_TEE, _OFF_TEE = 0.13, 0.3
_SPREAD = 0.1  # metres by which a kick may miss the lane's end
_STEADY_TIME = 0.25  # at rest before a kick, so that the robot's motion adds nothing to it
_SWAYS, _SWAY_SPEED, _SWAY_RATE = 5, 0.4, 4.0
_LONGEST_UNSEEN = 2.0
_LONGEST_CHIP = 2.0  # metres to its first landing
_PASS_LENGTH, _HARDEST_PASS, _TOUCH_POWER = 1.0, 4.0, 1.5
_TOUCH_ANGLE = 0.5  # between a pass and the heading of its receiver
_CROWDED = "other robots are in the way: take them off the field"
_FOLLOW_TIME = 2.4  # for which a chip or a first touch is left to run
_MOST_MISFIRES = 8  # in a row, at rising powers


class Task(NamedTuple):
    robot: int
    power: float | None  # None measures the latency. For a chip, it is the most that may be used.
    angle: float = 0.0  # of a chip
    receiver: int | None = None  # the robot that kicks this pass on with its first touch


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
        self.skipped: list[str] = []  # why tasks were left out
        self._steps: Iterator[Intent] | None = None
        self._partner: dict[int, Intent] = {}  # the receiver's intent
        self._spent = False  # the ball of a chip or a first touch is on its way
        self._misfires = 0
        self._deadline = inf

    def start_over(self) -> None:
        """Forget the task in hand, as after a halt: someone may have moved things."""
        self._steps, self.watch, self.request = None, None, ""
        self._spent = False

    def cut_short(self) -> None:
        """End the task in hand, but keep a kick whose ball was seen to roll."""
        if isinstance(self.watch, RollWatch) and self.watch.times and not self.tasks[0].angle:
            self._book(self.watch)
        elif self._spent:
            self.tasks.popleft()
        self.start_over()

    def play(self, world: World) -> Intents:
        robot = world.robot(self.tasks[0].robot) if self.tasks else None
        if robot is None or self.request:
            return {}
        self._world, self._robot = world, robot
        self._steps = self._steps or self._carry_out(self.tasks[0])
        self._partner = {}
        try:
            intent = next(self._steps, None)
        except StuckError as error:
            self.request = str(error)
            return {}
        if intent is None:
            self.start_over()
        return self._partner | {robot.id: (intent or self._still("wait")).named("Kicker")}

    set_piece = play

    def _carry_out(self, task: Task) -> Iterator[Intent]:
        world = self._world
        crossing = world.field.length / world.limits.max_speed
        self._deadline = world.time + world.settings.rules.stall_time + 4 * crossing
        if task.power is None:
            yield from self._sway()
        elif task.receiver is not None:
            self._deadline += 3 * crossing
            yield from self._first_touch(task.power, task.receiver)
        elif task.angle:
            length = min(0.35 * world.field.length, _LONGEST_CHIP)
            strength = world.kicker.of(task.robot).chip_strength
            power = min(sqrt(length * GRAVITY) / strength, task.power)
            yield from self._kick(power * cos(task.angle), power * sin(task.angle))
        else:
            yield from self._kick(task.power)

    def _sway(self) -> Iterator[Intent]:
        """Drive to and fro for the latency, gently enough for any motor to keep up."""
        limits, ball = self._world.limits, self._world.ball.position
        way = Vec(-copysign(1.0, ball.x), 0.0)
        spot = Vec(way.x * 0.4 * self._world.field.half_length, self._lane(inf).tee.y)
        while self._robot.position.distance(spot) > _ON_TEE or not self._faces(self._robot, way):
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

    def _get_ball(self) -> Iterator[Intent]:
        while not (self._robot.has_ball if self._world.can_dribble else self._world.ball_rests):
            self._check_ball()
            fetching = self._world.can_dribble
            yield skills.fetch(self._world, self._robot) if fetching else self._still("wait")

    def _kick(self, power: float, chip: float = 0.0) -> Iterator[Intent]:
        yield from self._get_ball()
        curve = self._world.kicker.of(self._robot.id)
        tee, end = self._lane(inf if chip else 1.3 * reach(curve, power))
        ball = self._world.ball.position
        if not self._world.can_dribble and self._world.lane_is_open(ball, end, self._robot):
            tee = ball  # pushing it anywhere takes long, and half the field is run enough
        watch, aimed_since, on_tee = None, inf, False
        while not (watch and (watch.times or watch.over)):
            self._check_ball()
            world, robot = self._world, self._robot
            on_tee = world.ball.position.distance(tee) < (_OFF_TEE if on_tee else _ON_TEE)
            intent = skills.kick(world, robot, end, power, chip, spread=_SPREAD)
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
        if chip:  # the tracker's estimators measure it
            self.watch = None
            yield from self._follow()
            return
        while not watch.over:
            yield self._still("watch")
        self._book(watch)

    def _first_touch(self, power: float, number: int) -> Iterator[Intent]:
        """Pass to a robot that waits at an angle with its kicker armed. They move in turn."""
        yield from self._get_ball()
        ball, contact = self._world.ball.position, self._world.contact
        way = clear_pass(self._world, (self._robot.id, number), _PASS_LENGTH + contact)
        if way is None:
            raise StuckError(_CROWDED)
        point = ball + way * _PASS_LENGTH
        facing = way.rotated(pi + _TOUCH_ANGLE * (-1) ** len(self.tasks))
        spot, aim = point - facing * contact, point + facing * 100
        passed, power = inf, min(power, _HARDEST_PASS)
        while self._world.time < passed + 1.0:
            world, receiver = self._world, self._world.robot(number)
            if receiver is None:
                self.skipped.append(
                    f"first-touch kicks are left out: {world.team}{number} is absent"
                )
                self.tasks.popleft()
                return
            self._check_ball()
            ready = receiver.position.distance(spot) < 0.03 and self._faces(receiver, facing)
            mine, theirs = self._still("wait"), skills.go_to(world, receiver, spot, aim)
            if world.ball.velocity.dot(way) > 1.0 and not self._robot.has_ball:
                passed, self._spent = min(passed, world.time), True
                theirs = skills.receive(world, receiver, aim, give_way=False)
                theirs = theirs._replace(kick=min(_TOUCH_POWER, power), dribble=False)
            elif ready and passed == inf:
                mine = skills.kick(world, self._robot, point, power, spread=0.02)
            self._partner = {number: theirs.named("Receiver")}
            yield mine
        yield from self._follow()

    def _follow(self) -> Iterator[Intent]:
        """Stand until the ball has run its course, which ends the task."""
        self._spent = True
        until = self._world.time + _FOLLOW_TIME
        while self._world.time < until and not self._world.ball_rests:
            yield self._still("watch")
        self.tasks.popleft()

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
            raise StuckError(_CROWDED)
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

    def _faces(self, robot: Robot, way: Vec) -> bool:
        return Vec.polar(robot.heading).dot(way) > 0.995

    def _stand(self, seconds: float) -> Iterable[Intent]:
        until = self._world.time + seconds
        while self._world.time < until:
            yield self._still("wait")

    def _still(self, state: str) -> Intent:
        return Intent(self._robot.position, self._robot.heading, state, ZERO, 0.0)
