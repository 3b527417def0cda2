"""Puts every camera's frames on one steady timeline, and ties that to our clock."""

from dataclasses import dataclass
from math import copysign, inf

from coach.model.detections import CameraFrame
from coach.model.geometry import clamp
from coach.tracking.frame_order import JUMP

MAX_CAMERAS = 64
MEMORY = 200  # frames in the straight line fitted through a camera's stamps
MAX_PROCESSING = 0.3  # from capture to sending; beyond it the two stamps are on different clocks
SAME_CLOCK = 0.008  # seconds by which cameras may disagree before their clocks are taken to differ
FIRST_GUESS = 0.025  # the same for a camera's first frame, and the least step of a clock
ALIGN_EVERY = 0.25
SETTLING = 8  # alignments in which a new camera may be shifted freely
DRIFT = 0.002  # seconds a second, after that


@dataclass(slots=True)
class CameraTimeline:
    """One camera's capture times: a straight line fitted through its jittering stamps."""

    shift: float  # from its stamps to the timeline
    number: int
    stamp: float
    time: float
    received: float
    period: float = 1 / 60
    jitter: float = 0.004
    fitted: int = 1
    quickest: float = inf  # the least time from sending to arrival since the last alignment
    error: float = 0.0  # by how much that exceeded the oldest camera's, at the last alignment
    alignments: int = 0

    def move(self, shift: float) -> None:
        self.time += shift - self.shift
        self.shift = shift

    def clock_step(self, frame: CameraFrame) -> float:
        """How far the stamp has jumped, if its number and its arrival agree that time has not."""
        elapsed = (frame.number - self.number) * self.period
        step = frame.captured + self.shift - self.time - elapsed
        if abs(step) < FIRST_GUESS + 5 * self.jitter or self.fitted <= 10:
            return 0.0
        return step if abs(frame.received - self.received - elapsed) < abs(step) / 2 else 0.0

    def advance(self, number: int, stamp: float) -> None:
        steps, time = number - self.number, stamp + self.shift
        self.number, self.stamp = number, stamp
        if not 0 < steps <= MEMORY:
            self.time = time
            return
        expected = self.time + steps * self.period
        miss = time - expected
        limit = 5 * self.jitter + 0.001
        self.jitter += 0.05 * (min(abs(miss), limit) - self.jitter)
        if abs(miss) > limit and self.fitted > 10:  # such as a lost exposure that got no number
            self.time = time
            self.fitted -= 1
            return
        n = self.fitted = min(self.fitted + 1, MEMORY)
        self.time = expected + miss * (4 * n - 2) / (n * (n + 1))
        self.period = clamp(self.period + miss * 6 / (n * (n + 1) * steps), 0.002, 0.2)


class Clock:
    def __init__(self) -> None:
        self.newest = 0.0  # the latest capture, on the timeline
        self.stamp = 0.0  # the same, as vision stamped it
        self.received = -inf  # the latest arrival, on our clock
        self.period = 1 / 60
        self.arrival = inf  # add this to a capture to get its arrival on our clock
        self._processing = 0.0
        self._aligned = -inf
        self._cameras: dict[int, CameraTimeline] = {}

    def capture(self, now: float) -> float:
        """The capture time of a picture taken `now`, were the network to take no time."""
        return now - self.arrival + self._processing

    def date(self, frame: CameraFrame) -> float | None:
        """When a frame was captured, or None if it is a repeat or has been overtaken."""
        number, stamp, received = frame.number, frame.captured, frame.received
        camera = self._cameras.get(frame.camera)
        waited = max(received - self.received, 0.0) if self._cameras else 0.0
        processing = frame.sent - stamp
        if not 0 <= processing <= MAX_PROCESSING:
            processing = self._processing
        if received - self._aligned > ALIGN_EVERY:
            self._align(received)
        if camera is None or not -2 * JUMP < stamp + camera.shift - self.newest < waited + JUMP:
            camera = self._add_camera(frame, waited, processing)
        elif number <= camera.number and stamp <= camera.stamp:
            return None
        else:
            if step := camera.clock_step(frame):
                camera.shift = self._shared_shift(camera.shift - step, frame.camera, SAME_CLOCK)
            camera.advance(number, stamp)
            camera.received = received

        time = camera.time
        if (transit := received - time - processing) < camera.quickest:
            camera.quickest = transit
        if received > self.received:
            self.received = received
        if time >= self.newest:
            if time > self.newest + camera.period / 4 or self.arrival == inf:
                self._synchronise(received - time, processing)
            self.newest, self.stamp, self.period = time, stamp, camera.period
        return time

    def _synchronise(self, arrival: float, processing: float) -> None:
        # A packet can be held up but never early, so the quickest one is believed at once.
        # Following the slower ones a little keeps up with a simulator's slow clock.
        first = self.arrival == inf
        late = arrival - self.arrival
        self.arrival = arrival if late < 0 or late > JUMP else self.arrival + 0.2 * late
        self._processing += (processing - self._processing) * (1.0 if first else 0.05)

    def _add_camera(self, frame: CameraFrame, waited: float, processing: float) -> CameraTimeline:
        """Start a camera at the time that its arrival suggests."""
        stamp, time = frame.captured, self.newest + waited
        if self._cameras:
            time += self._processing - processing
        shift = self._shared_shift(time - stamp, frame.camera, FIRST_GUESS)
        if len(self._cameras) >= MAX_CAMERAS:
            self._cameras.clear()
        camera = CameraTimeline(shift, frame.number, stamp, stamp + shift, frame.received)
        camera.period = self.period
        self._cameras.pop(frame.camera, None)  # they are kept in order of age
        self._cameras[frame.camera] = camera
        return camera

    def _shared_shift(self, shift: float, number: int, tolerance: float) -> float:
        """Another camera's shift if it is this close, as the two then share a clock."""
        others = (camera.shift for key, camera in self._cameras.items() if key != number)
        nearest = min(others, key=lambda other: abs(other - shift), default=inf)
        return nearest if abs(nearest - shift) < tolerance else shift

    def _align(self, now: float) -> None:
        """Shift the cameras whose quickest packets disagree with the oldest camera's."""
        self._aligned = now
        heard = [(key, camera) for key, camera in self._cameras.items() if camera.quickest < inf]
        for key, camera in heard[1:]:
            error, before = camera.quickest - heard[0][1].quickest, camera.error
            camera.error = error
            if min(error, before) > SAME_CLOCK or max(error, before) < -SAME_CLOCK:
                error = min(error, before, key=abs)
                if camera.alignments < SETTLING:
                    camera.move(self._shared_shift(camera.shift + error, key, SAME_CLOCK))
                else:  # clocks drift slowly: anything quicker is the network's doing
                    camera.move(camera.shift + copysign(DRIFT * ALIGN_EVERY, error))
            camera.alignments += 1
        for _, camera in heard:
            camera.quickest = inf
