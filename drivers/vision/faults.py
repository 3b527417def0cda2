"""Faults of vision, to inject into a simulated match. Each is called with every round of frames.

They hold their own state and no randomness, so a match with one can be copied and replayed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from coach.model.detections import CameraFrame


@dataclass
class VisionFault:
    """Spoils the frames of one `camera`, or of all."""

    camera: int | None = field(default=None, kw_only=True)

    def __call__(self, frames: Sequence[CameraFrame]) -> list[CameraFrame]:
        return [
            spoiled
            for frame in frames
            for spoiled in (self.spoil(frame) if self.camera in (None, frame.camera) else [frame])
        ]

    def spoil(self, frame: CameraFrame) -> list[CameraFrame]:
        """What arrives in the place of one frame. Here, nothing: the camera is silent."""
        return []


@dataclass
class Late(VisionFault):
    """Frames wait in a queue that grows by `growth` seconds a second, up to `delay`."""

    delay: float = 1.0
    growth: float = inf
    _began: float = field(default=inf, init=False)
    _queue: list[CameraFrame] = field(default_factory=list, init=False)

    def spoil(self, frame: CameraFrame) -> list[CameraFrame]:
        now = frame.received
        self._began = min(self._began, now - 1e-9)
        self._queue.append(frame)
        oldest = now - min(self.delay, self.growth * (now - self._began)) + 1e-6
        due = [waiting for waiting in self._queue if waiting.received <= oldest]
        del self._queue[: len(due)]
        return [waiting._replace(received=now) for waiting in due]


@dataclass
class Copies(Late):
    """Every frame arrives on time, and again after `delay`."""

    def spoil(self, frame: CameraFrame) -> list[CameraFrame]:
        return [frame, *super().spoil(frame)]


@dataclass
class Frozen(VisionFault):
    """One picture is repeated under fresh numbers, and with `old_stamp` under its own stamp."""

    old_stamp: bool = False
    _pictures: dict[int, CameraFrame] = field(default_factory=dict, init=False)

    def spoil(self, frame: CameraFrame) -> list[CameraFrame]:
        picture = self._pictures.setdefault(frame.camera, frame)
        if self.old_stamp:
            return [picture._replace(number=frame.number, received=frame.received)]
        return [frame._replace(balls=picture.balls, robots=picture.robots)]


@dataclass
class OtherClock(VisionFault):
    """The stamps of every `every`th frame are `seconds` ahead, and its number `count` ahead."""

    seconds: float = 1000.0
    count: int = 0
    every: int = 1

    def spoil(self, frame: CameraFrame) -> list[CameraFrame]:
        if frame.number % self.every:
            return [frame]
        captured, sent = frame.captured + self.seconds, frame.sent + self.seconds
        return [frame._replace(number=frame.number + self.count, captured=captured, sent=sent)]


@dataclass
class Stranger(VisionFault):
    """Another field's vision, which has run for longer, sends the mirror image of each frame."""

    def spoil(self, frame: CameraFrame) -> list[CameraFrame]:
        theirs = frame._replace(
            number=frame.number + 90_000,
            captured=frame.captured + 0.05,
            sent=frame.sent + 0.05,
            balls=[(-x, -y) for x, y in frame.balls],
            robots=[(team, n, -x, -y, heading) for team, n, x, y, heading in frame.robots],
        )
        return [theirs, frame]
