"""Making small moves with one real robot, only while that is safe."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from math import inf
from typing import NamedTuple, TypeVar

from coach.calibration.wiring import Motion
from coach.commands import Command, Commands
from coach.errors import CoachError
from coach.match.observation import Observation
from coach.model.detections import Geometry
from coach.model.geometry import ZERO, Vec, clamp, wrap
from coach.safety.geometry import disagreement
from coach.safety.vision import VisionCheck
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.backend import Backend
from drivers.doctor.dead_man import DeadMan
from drivers.radio.roster import Roster
from drivers.terminal_text import tell

T = TypeVar("T")
RobotKey = tuple[Team, int]

SPEED, TURN_RATE = 0.2, 1.0  # the link passes no more
RAMP = 0.2  # seconds; a robot that cannot keep up with a change would seem too fast
SILENT_AFTER = 1.5  # seconds of unbroken motion, after which frames cease
_LONGEST_MOVE = 0.15
_ROOM, _LEAST_ROOM = 0.3, 0.05  # around the robot's rim: to begin a move, and to go on with it
_OTHER_MOVED = 0.025  # metres that another robot must not move
_AVERAGED = 0.12  # seconds of sightings in one pose
_REST_TRAVEL, _REST_TURN = 0.003, 0.02
_LONGEST_BRAKING = 3.0
_SETTLING = 0.5  # seconds in which to see every robot, and to hear who replies


class Pose(NamedTuple):
    time: float
    position: Vec
    heading: float  # not wrapped, so that whole turns count


class Move(NamedTuple):
    told: float  # seconds at the full command that the ramps add up to
    seen: Motion


class _InterruptedError(Exception):
    pass


class RobotMover:
    """`connect` opens a back end for the robots of a roster."""

    def __init__(
        self,
        settings: Settings,
        robot: RobotKey,
        button: DeadMan,
        connect: Callable[[Roster, Settings], AbstractContextManager[Backend]],
    ) -> None:
        self.name, self.button = "{}{}".format(*robot), button
        self.ball: Vec | None = None  # the nearest in the last round
        self.moved_instead = ""  # another robot that moved instead, during the last move
        self._settings, self._robot, self._connect = settings, robot, connect
        self._poses = deque([Pose(-inf, ZERO, 0.0)], maxlen=200)
        self._others: dict[RobotKey, Pose] = {}
        self._seen, self._vision = Observation(-inf), VisionCheck(settings)
        self._geometry: Geometry | None = None
        self._said = ""

    @contextmanager
    def connected(self, roster: Roster, settings: Settings) -> Iterator[None]:
        with self._connect(roster, settings) as self._backend:
            self._settled = self._backend.clock() + _SETTLING
            yield

    def replying(self) -> set[str]:
        return set(self._seen.replies)

    def attempt(self, moves: Callable[[], T]) -> T:
        """Wait until it is safe and the button is held. Moves that are cut off begin again."""
        while True:
            self._wait_until_ready()
            try:
                return moves()
            except _InterruptedError as reason:
                self._backend.send({}, self._backend.clock(), halted=True)
                self.button.trip()  # so that no robot restarts in someone's hand
                tell(f"stopped: {reason}")
                self._said = str(reason)

    def move(self, address: RobotKey, command: Command, seconds: float) -> Move:
        """Send `command` to `address`, ramped up and down, and measure the motion.

        It ends early if the robot has gone far, or another one moves.
        """
        (team, number), start, others = address, self.pose(), dict(self._others)
        self.moved_instead = ""
        now = began = self._backend.clock()
        told, end, ramp = 0.0, began + seconds, min(RAMP, seconds / 5)
        while now < end and not self._another_moved(others):
            if self._poses[-1].position.distance(start.position) > _LONGEST_MOVE:
                end = min(end, now + ramp)
            share = clamp(min(now - began, end - now) / ramp, 0.01, 1.0)
            before, now = now, self._step({team: {number: command.scaled(share)}})
            told += share * (now - before)
        self._come_to_rest()
        self._another_moved(others)
        finish = self.pose()
        travel = (finish.position - start.position).rotated(-(start.heading + finish.heading) / 2)
        return Move(told, Motion(travel, finish.heading - start.heading))

    def pose(self, ago: float = 0.0) -> Pose:
        until = self._poses[-1].time - ago
        poses = [p for p in self._poses if 0 <= until - p.time <= _AVERAGED] or [self._poses[-1]]
        position = sum((pose.position for pose in poses), ZERO) / len(poses)
        return Pose(until, position, sum(pose.heading for pose in poses) / len(poses))

    def _another_moved(self, before: Mapping[RobotKey, Pose]) -> bool:
        for (team, number), pose in before.items():
            if pose.position.distance(self._others[team, number].position) > _OTHER_MOVED:
                self.moved_instead = f"{team}{number}"
        return bool(self.moved_instead)

    def _come_to_rest(self) -> None:
        began = self._backend.clock()
        delay = self._settings.latency.total
        while (waited := self._step({}) - began) < _LONGEST_BRAKING:
            late, early = self.pose(), self.pose(ago=_AVERAGED)
            if (
                waited > delay + 2 * _AVERAGED
                and late.position.distance(early.position) < _REST_TRAVEL
                and abs(late.heading - early.heading) < _REST_TURN
            ):
                return
        raise CoachError(f"{self.name} goes on moving though it is sent zeros: switch it off")

    def _wait_until_ready(self) -> None:
        while True:
            self._backend.send({}, self._backend.clock(), halted=True)
            now = self._look()
            held, hazard = self.button.held(), self._hazard(now, _ROOM)
            if now < self._settled:
                continue
            if held and not hazard:
                self._said = ""
                return
            if hazard:
                self.button.trip()
            news = hazard or self.button.prompt
            if news != self._said:
                tell(news)
            self._said = news

    def _step(self, commands: Mapping[Team, Commands]) -> float:
        self._backend.send(commands, self._backend.clock(), halted=False)
        self._vision.commanded(commands)
        now = self._look()
        if not self.button.held():
            raise _InterruptedError("the button was let go")
        if hazard := self._hazard(now, _LEAST_ROOM):
            raise _InterruptedError(hazard)
        return now

    def _look(self) -> float:
        self._seen = self._backend.observe()
        frames = self._vision.admit(self._seen.frames, self._seen.now)
        self._geometry = self._backend.geometry or self._geometry
        for frame in frames:
            for team, number, x, y, heading in frame.robots:
                if (team, number) == self._robot:
                    last = self._poses[-1].heading
                    self._poses.append(Pose(frame.received, Vec(x, y), last + wrap(heading - last)))
                else:
                    self._others[team, number] = Pose(frame.received, Vec(x, y), heading)
        if frames:
            balls = (Vec(*ball) for frame in frames for ball in frame.balls)
            self.ball = min(balls, key=self._poses[-1].position.distance, default=self.ball)
        return self._seen.now

    def _hazard(self, now: float, room: float) -> str:
        field, timeout = self._settings.field, self._settings.safety.robot_timeout
        radius = self._settings.team(self._robot[0]).robots.radius
        seen, position, _ = self._poses[-1]
        if faults := self._seen.faults:
            return faults[0]
        if lost := self._vision.lost(now):
            return lost
        if self._geometry and (fault := disagreement(field, self._geometry)):
            return fault
        if now - seen > timeout:
            return f"{self.name} is not seen"
        margin = min(field.margin, field.behind_goals)
        if not field.contains(position, min(margin - radius - room, -radius)):
            return f"{self.name} is too near the edge: put it in the middle of the field"
        for (team, number), other in self._others.items():
            if now - other.time < timeout and position.distance(other.position) < 2 * radius + room:
                return f"{team}{number} is too near: leave {_ROOM:g} m free around {self.name}"
        return ""
