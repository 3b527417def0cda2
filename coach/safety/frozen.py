"""Finding a camera that repeats one picture under fresh numbers and time stamps."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise
from math import hypot

from coach.commands import Commands
from coach.model.detections import BallDetection, CameraFrame, RobotDetection
from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.safety.obstacles import touching
from coach.settings import Settings
from coach.teams import Team

PICTURES = 16  # remembered, as a hung driver may cycle through its buffers
REPEAT_TIME = 0.25  # seconds for which a picture that had noise may stay the same
ANSWER_TIME = 0.35  # seconds in which a picture without noise must show a command's effect
RETRY_AFTER = 1.5  # longer than the supervisor waits before it halts
SLOWEST_DRIVE, SLOWEST_TURN = 0.1, 0.5  # m/s and rad/s; less may not overcome friction
LONGEST_STEP = 0.1  # a longer time between frames was a hold-up
LEAST_NOISE = 1e-5

_Picture = tuple[Sequence[RobotDetection], Sequence[BallDetection]]


class FreezeWatch:
    """A real camera's noise never repeats, so a picture that loses its noise is frozen.

    Noise is judged only while our robots are `resting`, as one that is driven may tremble.
    A picture that never had any is frozen only if a robot in it is told to move, is free to, and
    stays. That may be the robot's fault, so the verdict lapses and the referee can try again.
    """

    def __init__(self, first: CameraFrame, settings: Settings) -> None:
        self.repeating = self.frozen = False
        self.resting = True
        self._settings = settings
        self._pictures: deque[_Picture] = deque([(first.robots, first.balls)], maxlen=PICTURES)
        self._had_noise = self._driven = False
        self._new_pictures = 0  # in a row, at rest; rounded figures flicker among only a few
        self._waited = 0.0  # seconds for which the picture should have changed
        latency = settings.latency.total
        self._answer_time = max(ANSWER_TIME, latency + 0.2)

    def see(self, frame: CameraFrame, previous: CameraFrame, lateness: float) -> None:
        picture = frame.robots, frame.balls
        # A picture without robots has no noise to lose, and nothing in it obeys us.
        if not frame.robots or picture not in self._pictures:
            self._pictures.appendleft(picture)
            self._new_pictures = self._new_pictures + 1 if self.resting else 0
            if self._new_pictures == PICTURES:
                self._had_noise, self._new_pictures = _has_noise(self._pictures), 0
            self.repeating = self.frozen = False
            return
        if not self.repeating:
            self.repeating, self._driven, self._waited = True, False, 0.0
            self._new_pictures = 0
        if self._had_noise or self._driven or self.frozen:
            step = min(frame.captured - previous.captured, frame.received - previous.received)
            self._waited += min(max(step, 0.0), LONGEST_STEP)
        limit = REPEAT_TIME if self._had_noise else self._answer_time + max(lateness, 0.0)
        if self._waited > limit + RETRY_AFTER and not self._had_noise:
            self.frozen, self._waited = False, 0.0
        self.frozen |= self._waited >= limit

    def commanded(
        self, commands: Mapping[Team, Commands], in_sight: Iterable[Sequence[RobotDetection]]
    ) -> None:
        """While the picture is `repeating`. `in_sight` holds the robots that each camera sees."""
        told = [
            robot
            for robot in self._pictures[0][0]
            if robot[0] in commands and (command := commands[robot[0]].get(robot[1]))
            if hypot(command.forward, command.left) > SLOWEST_DRIVE
            or abs(command.turn) > SLOWEST_TURN
        ]
        others = list(map(_robot, chain(*in_sight))) if told else []
        self._driven = any(not touching(_robot(robot), others, self._settings) for robot in told)


def _robot(detection: RobotDetection) -> Robot:
    team, number, x, y, heading = detection
    return Robot(team, number, Vec(x, y), heading)


def _has_noise(pictures: Sequence[_Picture]) -> bool:
    """Whether two coordinates of some robot go to and fro. Braking makes one waver."""
    poses: dict[tuple[Team, int], list[tuple[float, float, float]]] = {}
    for robots, _ in pictures:
        for team, number, x, y, heading in robots:
            poses.setdefault((team, number), []).append((x, y, heading))
    if any(a == b for track in poses.values() for a, b in pairwise(track)):
        return False
    return any(sum(map(_wavers, zip(*track, strict=True))) >= 2 for track in poses.values())


def _wavers(values: Sequence[float]) -> bool:
    steps = [b - a for a, b in pairwise(values)]
    turns = sum(a * b < 0 and min(abs(a), abs(b)) > LEAST_NOISE for a, b in pairwise(steps))
    return turns >= PICTURES * 0.4
