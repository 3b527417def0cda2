"""Puts every camera's frames on one steady timeline, and ties that to our clock."""

from dataclasses import dataclass
from math import inf

from coach.model.detections import CameraFrame
from coach.model.geometry import clamp

JUMP = 0.25  # a stamp further than this from where it belongs is on another clock
MAX_CAMERAS = 64
MEMORY = 200  # frames in the straight line fitted through a camera's stamps
MAX_PROCESSING = 0.2


@dataclass(slots=True)
class CameraTimeline:
    """One camera's capture times: a straight line fitted through its jittering stamps."""

    shift: float  # from its stamps to the timeline
    number: int
    stamp: float
    time: float
    period: float = 1 / 60
    jitter: float = 0.004
    fitted: int = 1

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
        self._cameras: dict[int, CameraTimeline] = {}

    def capture(self, now: float) -> float:
        """The capture time of a picture taken `now`, were the network to take no time."""
        return now - self.arrival + self._processing

    def date(self, frame: CameraFrame) -> float | None:
        """When a frame was captured, or None if it is a repeat or has been overtaken."""
        number, stamp, received = frame.number, frame.captured, frame.received
        camera = self._cameras.get(frame.camera)
        waited = max(received - self.received, 0.0) if self._cameras else 0.0
        if camera is None or not -JUMP < stamp + camera.shift - self.newest < waited + JUMP:
            camera = self._add_camera(frame, waited)
        elif number <= camera.number and stamp <= camera.stamp:
            return None
        else:
            camera.advance(number, stamp)

        time = camera.time
        if received > self.received:
            self.received = received
        if time >= self.newest:
            if time > self.newest + camera.period / 4 or self.arrival == inf:
                self._synchronise(received - time, frame.sent - stamp)
            self.newest, self.stamp, self.period = time, stamp, camera.period
        return time

    def _synchronise(self, arrival: float, processing: float) -> None:
        # A packet can be held up but never early, so the quickest one is believed at once.
        # Following the slower ones a little keeps up with a simulator's slow clock.
        first = self.arrival == inf
        late = arrival - self.arrival
        self.arrival = arrival if late < 0 or late > JUMP else self.arrival + 0.2 * late
        processing = clamp(processing, 0.0, MAX_PROCESSING)
        self._processing += (processing - self._processing) * (1.0 if first else 0.05)

    def _add_camera(self, frame: CameraFrame, waited: float) -> CameraTimeline:
        """Start a camera on another camera's clock if that fits, or else by its arrival."""
        shifts = (camera.shift for camera in self._cameras.values())
        shift = next(
            (s for s in shifts if -JUMP < frame.captured + s - self.newest < waited + JUMP),
            self.newest + waited - frame.captured,
        )
        if len(self._cameras) >= MAX_CAMERAS:
            self._cameras.clear()
        stamp = frame.captured
        camera = CameraTimeline(shift, frame.number, stamp, stamp + shift, self.period)
        self._cameras[frame.camera] = camera
        return camera
