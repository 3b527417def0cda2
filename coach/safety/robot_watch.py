"""Whether one real robot is armed: in sight, where it should be, and doing as it is told."""

from math import inf

from coach.commands import Command
from coach.model.geometry import ZERO, Vec, wrap
from coach.model.scene import Robot, Scene
from coach.safety.jam import JamWatch
from coach.safety.obstacles import touching
from coach.safety.stray import StrayWatch
from coach.settings import Settings
from coach.teams import Team

UNSEEN = "is not seen"
MISSED = "is missed by the cameras"  # for so short a time that it may yet play on
PUT_DOWN = "was out of sight or moved by hand"
LONGEST_DROPOUT = 1.0  # seconds
SETTLING = 2.0  # seconds without a move, after which no hand is on it

_STILL, _STILL_TURN = 0.02, 0.15  # metres and radians
_DROPOUT_SLACK = 0.12  # metres from where it should be, and half of the way there more
_JOSTLED = 0.25  # seconds after a touch in which its motion may still come from that


class RobotWatch:
    """`reason` says why the robot is held, and is empty while it is armed."""

    def __init__(self, settings: Settings, team: Team, number: int) -> None:
        self.reason = UNSEEN
        self.cut_off = False  # only a referee's call arms it again
        self.robot: Robot | None = None  # None while it is not seen
        self._settings, self._limits = settings, settings.team(team).robots.of(number)
        self._latency = settings.latency.total
        self._jam: JamWatch | None = None
        self._stray: StrayWatch | None = None
        self._seen_at = self._touched_at = -inf
        self._guess = Robot(team, number, ZERO)  # as last seen, and moved on by its commands since
        self._guessed_way = 0.0
        self._resting: Robot | None = None
        self._resting_since = inf

    def look(self, robot: Robot | None, age: float, now: float) -> None:
        """Once a tick, with the robot if it has been seen in time. `age` is the picture's."""
        self.robot = robot
        if robot is None:
            self._jam = self._stray = self._resting = None
            brief = self.reason in ("", MISSED) and now - self._seen_at <= LONGEST_DROPOUT
            self.reason = self.reason if self.cut_off else MISSED if brief else UNSEEN
            return
        if self.reason in (MISSED, UNSEEN):
            self.reason = "" if self.reason == MISSED and self._is_expected(robot) else PUT_DOWN
        if (seen_at := now - age - robot.unseen) > self._seen_at + 1e-3:
            ahead = robot.velocity * self._latency  # the commands that are still on their way
            self._guess = robot._replace(position=robot.position + ahead)
            self._seen_at, self._guessed_way = seen_at, ahead.length
        resting = self._resting
        if (
            resting is None
            or resting.position.distance(robot.position) > _STILL
            or abs(wrap(robot.heading - resting.heading)) > _STILL_TURN
        ):
            self._resting, self._resting_since = robot, now

    def arm_if_settled(self, now: float) -> None:
        if self.reason == PUT_DOWN and now - self._resting_since >= SETTLING:
            self.release(at_once=True)

    def release(self, at_once: bool) -> None:
        """A referee's call. Only a robot in sight is armed, so none starts in a hand."""
        if self.cut_off:
            self.cut_off, self.reason = False, PUT_DOWN if self.robot else UNSEEN
        if at_once and self.reason == PUT_DOWN:
            self.reason, self._jam, self._stray = "", None, None

    def disobedience(self, scene: Scene, command: Command, now: float, dt: float) -> str:
        """Once a tick, with the robot's command. What is wrong with its motion, if anything."""
        robot = self.robot
        if now - self._seen_at > dt and self.reason in ("", MISSED):
            self._reckon(command, dt)
        if robot is None or self.reason:
            return ""
        obstacles = touching(robot, scene.robots, self._settings)
        if obstacles:
            self._touched_at = now
        jostled = now - self._touched_at < _JOSTLED
        self._jam = self._jam or JamWatch(self._limits, self._settings.safety.jam_time, robot)
        fault = self._jam.fault(robot, command, obstacles, jostled, dt)
        if jostled or not self._stray:
            self._stray = None if jostled else StrayWatch(self._limits, self._latency, robot)
            return fault
        return self._stray.fault(robot, command, now, dt) or fault

    def told(self) -> Vec:
        """The way that it has lately been told to go, in its own frame."""
        return self._stray.travel.told if self._stray else ZERO

    def _reckon(self, command: Command, dt: float) -> None:
        guess = self._guess
        wanted = Vec(command.forward, command.left).rotated(guess.heading)
        velocity = guess.velocity + (wanted - guess.velocity).capped(
            self._limits.max_acceleration * dt
        )
        position, heading = guess.position + velocity * dt, guess.heading + command.turn * dt
        self._guess = Robot(guess.team, guess.id, position, heading, velocity)
        self._guessed_way += velocity.length * dt

    def _is_expected(self, robot: Robot) -> bool:
        return (
            self._guess.position.distance(robot.position) < _DROPOUT_SLACK + self._guessed_way / 2
        )
