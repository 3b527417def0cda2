"""Records raw detections for the fits. The tracker's output would assume the old models."""

from math import inf
from statistics import fmean

from coach.calibration.latency import fit_latency
from coach.commands import Command
from coach.match.observation import Observation
from coach.model.detections import CameraFrame
from coach.model.geometry import Vec
from coach.model.scene import Robot, Scene
from coach.settings import Settings
from coach.tracking.clock import MAX_PROCESSING, Clock

_DEPARTED = 0.02  # metres from where the ball lay
_FASTEST_BALL = 12.0
_CLEARANCE = 0.06  # from walls and robots, at which a roll is cut short
_REBOUND = 0.03
_REST_WINDOW, _REST_CREEP = 0.15, 0.003
_LONGEST_UNSEEN = 0.5
_LONGEST_DELAY = 1.5  # from the command until the ball must have left


class LatencyWatch:
    """Records the speeds sent to a robot that drives to and fro, and where it is seen."""

    def __init__(self, robot: Robot) -> None:
        self._robot, self._way = robot, Vec.polar(robot.heading)
        self._speeds: list[tuple[float, float]] = []
        self._places: list[tuple[float, float]] = []
        self._processing: list[float] = []

    def note(self, seen: Observation, command: Command, scene: Scene) -> None:
        self._speeds.append((seen.now, command.forward))
        for frame in seen.frames:
            declared = frame.sent - frame.captured
            self._processing.append(declared if 0 <= declared <= MAX_PROCESSING else 0.0)
            for team, number, x, y, _ in frame.robots:
                if (team, number) == (self._robot.team, self._robot.id):
                    self._places.append((frame.received, self._way.dot(Vec(x, y))))

    def result(self) -> tuple[float, float] | None:
        """The whole delay, and the part of it that vision's own time stamps declare."""
        delay = fit_latency(self._speeds, self._places)
        return None if delay is None else (delay, min(fmean(self._processing), delay))


class RollWatch:
    """Records a ball from the first kick command until it rests or nears an obstacle."""

    def __init__(self, settings: Settings, kicker: Robot) -> None:
        self.power = 0.0  # as it was sent
        self.times: list[float] = []
        self.travel: list[float] = []
        self.over = False
        self._settings, self._kicker = settings, kicker.name
        self._clock, self._way = Clock(), Vec.polar(kicker.heading)
        self._start = self._last = kicker.position
        self._deadline = inf

    def note(self, seen: Observation, command: Command, scene: Scene) -> None:
        if command.kick and not self.power:
            self.power, self._deadline = command.kick, seen.now + _LONGEST_DELAY
            self._start = self._last = scene.ball.position
        for frame in seen.frames:
            time = self._clock.date(frame)
            if self.power and time is not None and not self.over:
                self._see(time, frame, scene)
        self.over |= seen.now > self._deadline or self._rests()

    def _see(self, time: float, frame: CameraFrame, scene: Scene) -> None:
        spot = min((Vec(*ball) for ball in frame.balls), key=self._last.distance, default=None)
        elapsed = abs(time - self.times[-1]) if self.times else _REST_WINDOW
        if spot is None or spot.distance(self._last) > _FASTEST_BALL * elapsed + _CLEARANCE:
            return
        travel = spot.distance(self._start)
        if self.times and (travel < self.travel[-1] - _REBOUND or self._obstructed(spot, scene)):
            self.over = True
        elif self.times or self._way.dot(spot - self._start) > max(_DEPARTED, 0.8 * travel):
            self.times.append(time)
            self.travel.append(travel)
            self._last, self._deadline = spot, frame.received + _LONGEST_UNSEEN

    def _obstructed(self, spot: Vec, scene: Scene) -> bool:
        settings, field = self._settings, self._settings.field
        return not field.contains(
            spot, min(field.margin - _CLEARANCE - field.corner_cut, 0)
        ) or any(
            robot.name != self._kicker
            and spot.distance(robot.position) < settings.team(robot.team).robots.radius + _CLEARANCE
            for robot in scene.robots
        )

    def _rests(self) -> bool:
        if not self.times or self.times[-1] - self.times[0] < 2 * _REST_WINDOW:
            return False
        ages = [self.times[-1] - time for time in self.times]
        late, early = (
            [far for age, far in zip(ages, self.travel, strict=True) if age // _REST_WINDOW == n]
            for n in (0, 1)
        )
        return bool(late and early) and fmean(late) - fmean(early) < _REST_CREEP
