"""Telling a camera's next frame from a copy, a wild stamp, a restart and another program's."""

from collections import deque
from dataclasses import dataclass

from coach.model.detections import CameraFrame

JUMP = 0.25  # seconds; a stamp further than this from where it belongs is on another clock
FASTEST_COUNT = 1000  # frame numbers a second, as cameras may share one counter
STAMP_JITTER = 0.02
PROOF_FRAMES, PROOF_TIME = 3, 0.025  # what a new run must send alone before it is believed
PAST_RUNS = 4


@dataclass(slots=True)
class _Run:
    """Frames that follow each other, between two restarts or steps of the clock."""

    first: CameraFrame
    last: CameraFrame

    def continues(self, frame: CameraFrame) -> bool:
        last = self.last
        count, step = frame.number - last.number, frame.captured - last.captured
        room = frame.received - last.received + JUMP
        if count == 0:
            return 0 < step < room
        return 0 < count < room * FASTEST_COUNT and -JUMP < step < room

    def contains(self, frame: CameraFrame) -> bool:
        first, last = self.first, self.last
        return (
            first.number <= frame.number <= last.number
            and first.captured - STAMP_JITTER <= frame.captured <= last.captured + STAMP_JITTER
        )


class FrameOrder:
    """One camera's frames. Those that do not follow the last one are set aside, until enough of
    them have followed each other, with nothing between, to show a restart or a new clock.
    """

    def __init__(self, first: CameraFrame) -> None:
        self._run = _Run(first, first)
        self._past: deque[_Run] = deque(maxlen=PAST_RUNS)
        self._other: _Run | None = None  # what has been set aside
        self._other_is_rival = False  # it runs alongside ours, so it is not ours restarted
        self._proof: list[float] = []  # its arrivals since ours last sent a frame

    @property
    def last(self) -> CameraFrame:
        """The newest frame that was accepted."""
        return self._run.last

    def is_from_rival(self, frame: CameraFrame) -> bool:
        """Whether a frame that was just refused came from a second program."""
        return self._other is not None and self._other_is_rival and self._other.last is frame

    def follows(self, frame: CameraFrame) -> bool:
        """Whether the frame is plainly the next one. This changes nothing."""
        return frame.captured != self._run.last.captured and self._run.continues(frame)

    def accepts(self, frame: CameraFrame) -> bool:
        run, other = self._run, self._other
        if not self.follows(frame):
            return frame.captured != run.last.captured and self._weigh(frame)
        if other:
            if other.contains(frame):  # we have been following late copies of the other run
                self._run, self._other = _Run(run.first, other.last), None
                return False
            self._proof.clear()
            lasting = frame.received - other.first.received > JUMP
            self._other_is_rival |= lasting and abs(other.last.number - frame.number) > PROOF_FRAMES
            if frame.received - other.last.received > JUMP or run.contains(other.last):
                self._other = None
        run.last = frame
        return True

    def _weigh(self, frame: CameraFrame) -> bool:
        """Set a frame aside, or accept it as the one that proves a new run."""
        other = self._other
        if other and other.continues(frame):
            other.last = frame
        elif self._is_copy(frame) or (other and other.contains(frame)):
            return False
        else:
            other = self._other = _Run(frame, frame)
            self._other_is_rival, self._proof = False, []
        if self._other_is_rival:
            return False
        self._proof.append(frame.received)
        if len(self._proof) < PROOF_FRAMES or frame.received - self._proof[0] < PROOF_TIME:
            return False
        self._past.append(self._run)
        self._run, self._other = other, None
        return True

    def _is_copy(self, frame: CameraFrame) -> bool:
        # A simulator that restarts counts from zero again, through the same numbers and stamps.
        silence = frame.received - self._run.last.received
        if frame.captured < min(silence + JUMP, self._run.last.captured - JUMP):
            return False
        return any(run.contains(frame) for run in (self._run, *self._past))
