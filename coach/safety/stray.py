"""Noticing a robot that moves in a way that its commands do not explain."""

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from coach.commands import Command
from coach.model.geometry import ZERO, Vec, distance_to_segment, wrap
from coach.model.scene import Robot, Scene
from coach.settings.robots import RobotSettings

WINDOW = 0.5  # seconds over which the motion seen is compared with the motion commanded
CARRIED = "moves without being told to: it may be carried, or not be the robot that we drive"
OFF_COURSE = "does not go where it is told: it may be carried, miswired or wear the wrong pattern"

_SLACK, _TURN_SLACK = 0.07, 0.7  # metres and radians in a window, for noise and small knocks
_SLACK_SHARE = 0.35  # of the way commanded, for wheels that slip or pull aside
_SKID = 3.0  # radians that it may spin for each metre of a hard stop
_MOST_GAIN = 1.5  # a robot may be this much faster than it is told
_SLOWEST = 0.6  # the share of its acceleration that a tired robot still has
_GLITCH = 0.06  # seconds for which one bad frame may throw the tracked heading
_LAG = 0.1  # seconds by which it may answer later than the latency says


class _Step(NamedTuple):
    time: float
    seen: Vec
    told: Vec
    told_delayed: Vec
    told_late: Vec
    way: float
    skid: float


class Track:
    """Travel or turning, seen and commanded, summed over the window."""

    def __init__(self, speed: Vec, acceleration: float, latency: float) -> None:
        self._delayed = speed  # of one that does just as it is told, once the command has arrived
        self._on_the_way: deque[tuple[float, Vec]] = deque()  # each speed with when it is due
        self._late = speed  # of a sound robot that is as slow as can be to brake or swerve
        self._speed = speed  # as last commanded
        self._skidding = 0.0  # what may be left of a speed that was cut to zero
        self._acceleration, self._lag = acceleration * _SLOWEST, latency + _LAG
        self._steps: deque[_Step] = deque()
        self.seen = self.told = self.told_delayed = self.told_late = ZERO
        self.way = 0.0  # the length of the path commanded
        self.skid = 0.0  # how far it may have slid, in any direction

    def add(self, now: float, seen: Vec, speed: Vec, dt: float) -> None:
        self._on_the_way.append((now + self._lag - _LAG / 2, speed))
        while self._on_the_way[0][0] <= now:
            self._delayed = self._on_the_way.popleft()[1]
        share, most = min(dt / self._lag, 1.0), self._acceleration * dt
        if speed.dot(self._late) >= self._late.dot(self._late):
            self._late = speed
        self._late += ((speed - self._late) * share).capped(most)
        if speed == ZERO:  # a halt does not brake gently, and wheels that lock do not steer
            self._skidding = max(self._skidding, self._speed.length)
        self._skidding -= min(self._skidding * share, most)
        self._speed = speed
        way = max(speed.length, self._late.length) * dt
        step = _Step(
            now, seen, speed * dt, self._delayed * dt, self._late * dt, way, self._skidding * dt
        )
        self._steps.append(step)
        self._sum(step, 1.0)
        while self._steps[0].time < now - WINDOW:
            self._sum(self._steps.popleft(), -1.0)

    def unexplained(self) -> float:
        """How far the motion seen is from that of any sound robot, prompt or sluggish."""
        sound = self.told, self.told_delayed, self.told.between(self.told_late), self.told_late
        miss = min(distance_to_segment(self.seen, ZERO, way * _MOST_GAIN) for way in sound)
        return miss - _SLACK_SHARE * self.way - self.skid

    def _sum(self, step: _Step, sign: float) -> None:
        self.seen += step.seen * sign
        self.told += step.told * sign
        self.told_delayed += step.told_delayed * sign
        self.told_late += step.told_late * sign
        self.way += step.way * sign
        self.skid += step.skid * sign


class StrayWatch:
    """One robot since it last touched anything. All is in its own frame, as commands are."""

    def __init__(self, limits: RobotSettings, latency: float, robot: Robot) -> None:
        self._last, speed = robot, robot.velocity.rotated(-robot.heading)
        self.travel = Track(speed, limits.max_acceleration, latency)
        self._turning = Track(Vec(robot.spin, 0.0), limits.max_turn_acceleration, latency)
        self._spinning = 0.0  # seconds for which its commands have not explained its turning

    def fault(self, robot: Robot, command: Command, now: float, dt: float) -> str:
        last, self._last = self._last, robot
        turned = wrap(robot.heading - last.heading)
        moved = (robot.position - last.position).rotated(-last.heading - turned / 2)
        self.travel.add(now, moved, Vec(command.forward, command.left), dt)
        self._turning.add(now, Vec(turned, 0.0), Vec(command.turn, 0.0), dt)
        braking = max(self.travel.told.distance(self.travel.told_late), self.travel.skid)
        turn_slack = _TURN_SLACK + _SKID * braking
        spins = self._turning.unexplained() >= turn_slack
        self._spinning = self._spinning + dt if spins else 0.0
        if self.travel.unexplained() < _SLACK and self._spinning < _GLITCH:
            return ""
        return (
            OFF_COURSE if self.travel.way > _SLACK or self._turning.way > _TURN_SLACK else CARRIED
        )


def who_obeyed(told: Vec, before: Scene, after: Scene, orders: Mapping[str, Vec]) -> str:
    """A robot that went the way `told` between two scenes, though its own `orders` differ."""
    starts, slack = {robot.name: robot for robot in before.robots}, _SLACK_SHARE * told.length
    for robot in after.robots if told.length > 2 * _SLACK else ():
        if start := starts.get(robot.name):
            heading = start.heading + wrap(robot.heading - start.heading) / 2
            moved = (robot.position - start.position).rotated(-heading)
            if moved.distance(told) < slack < moved.distance(orders.get(robot.name, ZERO)):
                return robot.name
    return ""
