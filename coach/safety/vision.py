"""Whether vision's picture is fresh enough to drive on. See docs/network.md."""

from collections.abc import Mapping, Sequence
from math import inf

from coach.commands import STOP, Commands
from coach.model.detections import SIMULATED_STAMPS, CameraFrame
from coach.safety.frozen import FreezeWatch
from coach.settings import Settings
from coach.teams import Team
from coach.tracking.frame_order import JUMP, FrameOrder

VISION_LOST = "vision was lost"
TOO_LATE = 0.3  # seconds later than usual
CLOCK_DRIFT = 0.0005  # seconds a second by which two computers' clocks may part
SIMULATOR_DRIFT = 0.05  # a simulator falls behind the wall clock, and never catches up
SILENT_CAMERA = 1.0  # seconds after which one camera of several is reported


class _Camera:
    def __init__(self, first: CameraFrame, settings: Settings) -> None:
        self.order, self.freeze = FrameOrder(first), FreezeWatch(first, settings)
        self.usual_delay = first.received - first.captured  # holds the clocks' difference too
        self.lateness = 0.0
        self.late_since = inf

    def time(self, frame: CameraFrame, previous: CameraFrame) -> None:
        """Compare a frame's delay with the usual one."""
        delay = frame.received - frame.captured
        lateness = delay - self.usual_delay
        if lateness < -JUMP or frame.captured < previous.captured - JUMP:  # another clock
            self.usual_delay, lateness = delay, 0.0
        elif lateness < 0:
            self.usual_delay += 0.1 * lateness  # gradually, as one stamp may be wrong
        elif lateness > 0:
            simulated = frame.sent == frame.captured < SIMULATED_STAMPS and not 0 <= delay < 60
            drift = SIMULATOR_DRIFT if simulated else CLOCK_DRIFT * (lateness <= TOO_LATE)
            self.usual_delay += min(lateness, drift * (frame.received - previous.received))
        self.lateness = lateness
        self.late_since = min(self.late_since, frame.received) if lateness > TOO_LATE else inf


class VisionCheck:
    """Stands between the cameras and the tracker. While vision is lost, it admits no frame.

    With `own_pace`, frames come from a simulator that may slow down or pause as it likes, and
    only silence counts.
    """

    def __init__(self, settings: Settings, own_pace: bool = False) -> None:
        self._settings, self._own_pace = settings, own_pace
        self._timeout = settings.safety.vision_timeout
        self._cameras: dict[int, _Camera] = {}
        self._admitted = -inf  # when the last admitted frame arrived
        self._unwatched: list[tuple[FreezeWatch, CameraFrame, CameraFrame, float]] = []
        self._fault = ""  # why frames were last refused

    def admit(self, frames: Sequence[CameraFrame], now: float) -> list[CameraFrame]:
        """The frames that are new and can be trusted. Call it on every tick."""
        self._watch_pictures()
        fresh = [frame for frame in frames if self._is_fresh(frame)]
        if fault := self._find_fault(now):
            self._fault = fault
            return []
        if fresh:
            self._fault, self._admitted = "", max([frame.received for frame in fresh])
        return fresh

    def commanded(self, commands: Mapping[Team, Commands]) -> None:
        """Note what the robots have just been told."""
        self._watch_pictures()
        resting = all(command == STOP for own in commands.values() for command in own.values())
        for camera in self._cameras.values():
            camera.freeze.resting = resting
            if camera.freeze.repeating:
                in_sight = (other.order.last.robots for other in self._cameras.values())
                camera.freeze.commanded(commands, in_sight)

    def lost(self, now: float) -> str:
        """Why robots must get zeros, or nothing while vision is good."""
        if self._fault or now - self._admitted < self._timeout:
            return self._fault
        return VISION_LOST

    def notices(self) -> list[str]:
        """The cameras that have fallen silent while others go on."""
        return [
            f"vision's camera {number} is silent"
            for number, camera in self._cameras.items()
            if self._admitted - camera.order.last.received > SILENT_CAMERA
            and camera.order.last.robots
        ]

    def _is_fresh(self, frame: CameraFrame) -> bool:
        camera = self._cameras.get(frame.camera)
        if camera is None:
            self._cameras[frame.camera] = _Camera(frame, self._settings)
            return True
        previous = camera.order.last
        if not camera.order.accepts(frame):
            return False
        if self._own_pace:
            return True
        camera.time(frame, previous)
        self._unwatched.append((camera.freeze, frame, previous, camera.lateness))
        return camera.lateness <= TOO_LATE

    def _watch_pictures(self) -> None:
        """One tick's delay is nothing beside the time that a freeze takes to show."""
        for watch, frame, previous, lateness in self._unwatched:
            watch.see(frame, previous, lateness)
        self._unwatched = []

    def _find_fault(self, now: float) -> str:
        for number, camera in self._cameras.items():
            # One late frame is no proof: it may have waited in our own socket.
            heard = camera.order.last.received
            late = heard - camera.late_since >= self._timeout
            if (late or camera.freeze.frozen) and now - heard < SILENT_CAMERA:
                if not late:
                    return f"{VISION_LOST}: camera {number} repeats one picture"
                return (
                    f"{VISION_LOST}: camera {number} runs over {TOO_LATE:g} s late "
                    "(check its network and load; if its clock was set back, restart coach)"
                )
        return ""
