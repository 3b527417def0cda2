"""Each camera's rate, lost frames, gaps and delay, from its packets outside halts."""

from dataclasses import dataclass
from math import inf

from google.protobuf.message import DecodeError

from coach.referee.state import LIVE_PHASES, GameState
from drivers.generated import vision_pb2 as wire
from drivers.recording.log_file import Kind, Record
from drivers.vision.geometry import CAMERAS

GAP = 0.15  # seconds of silence
REORDERING = 10  # frames
RESTART = 10_000  # a jump of this many frames is a new start, not a loss
LONGEST_DELAY = 5.0  # beyond this, a packet's time stamps are wrong
# The frames a second that the tracker gets of each camera.
LIVE_RATE, STOPPED_RATE, HALTED_RATE = 50, 20, 10
FAST_CAMERA = 80  # in live play, a slower one keeps all its frames
TRACKED_SOURCE = -1  # stands for the camera in a log of tracked vision


@dataclass(slots=True)
class Camera:
    frames: int = 0
    lost: int = 0
    seconds: float = 0.0  # over which it sent them, without its gaps
    gaps: int = 0
    longest_gap: float = 0.0
    longest_gap_at: float = 0.0  # seconds into the recording
    total_delay: float = 0.0  # from capture to sending
    longest_delay: float = 0.0
    number: int = 0  # of its last frame
    heard: float = inf  # when that came; infinite after a halt
    captured: float = 0.0  # its last frame's time stamp

    @property
    def rate(self) -> float:
        return self.frames / self.seconds if self.seconds else 0.0

    @property
    def delay(self) -> float:
        return self.total_delay / max(self.frames, 1)

    def fell_silent(self, seconds: float, position: float) -> None:
        self.gaps += 1
        if seconds > self.longest_gap:
            self.longest_gap, self.longest_gap_at = seconds, max(position - seconds, 0.0)


class Cameras:
    """Our own recordings thin vision out during a halt, so nothing is counted during one."""

    def __init__(self) -> None:
        self.all: dict[int, Camera] = {}
        self._halted = True
        self._tracked_rate = LIVE_RATE

    def add(self, position: float, record: Record) -> bool:
        """Count a vision packet. False if the tracker can do without it."""
        now = record.time / 1e9
        if record.kind == Kind.TRACKED:
            self._count(TRACKED_SOURCE, 0, 0.0, now, position)
            return True
        try:
            packet = wire.Wrapper.FromString(record.payload)
        except (DecodeError, UnicodeDecodeError):
            return False
        frame = packet.detection
        if (number := frame.camera_id) >= CAMERAS:
            return True
        captured = frame.t_capture
        camera = self._count(number, frame.frame_number, frame.t_sent - captured, now, position)
        # One frame in each slot of time, so that the cameras stay in step with each other.
        previous, camera.captured = camera.captured, captured
        same_slot = captured * self._tracked_rate // 1 == previous * self._tracked_rate // 1
        slow = self._tracked_rate == LIVE_RATE and captured - previous > 1 / FAST_CAMERA
        return slow or not same_slot or captured == previous or packet.HasField("geometry")

    def follow(self, game: GameState, now: float, position: float) -> None:
        if game.halted and not self._halted:
            self.pause(now, position)
        self._halted = game.halted
        rate = HALTED_RATE if game.halted else STOPPED_RATE
        self._tracked_rate = LIVE_RATE if game.phase in LIVE_PHASES else rate

    def pause(self, now: float, position: float) -> None:
        """At a halt or the log's end: note the cameras that are silent by then."""
        for camera in self.all.values():
            if now - camera.heard > GAP:
                camera.fell_silent(now - camera.heard, position)
            camera.heard = inf

    def _count(self, key: int, number: int, delay: float, now: float, position: float) -> Camera:
        camera = self.all.get(key) or self.all.setdefault(key, Camera())
        if self._halted:
            return camera
        silence, step = now - camera.heard, number - camera.number
        if silence >= 0 and -REORDERING < step <= 0 and key != TRACKED_SOURCE:
            return camera  # a copy, or too late to be of use
        if silence > GAP:
            camera.fell_silent(silence, position)
        elif silence >= 0:
            camera.seconds += silence
        if silence >= 0 and 1 < step < RESTART:
            camera.lost += step - 1
        camera.frames, camera.number, camera.heard = camera.frames + 1, number, now
        if 0 < delay < LONGEST_DELAY:
            camera.total_delay += delay
            camera.longest_delay = max(camera.longest_delay, delay)
        return camera
