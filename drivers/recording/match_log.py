"""Writing a match's ticks into a log. In live play this runs in the recorder's own process."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coach.errors import CoachError
from coach.model.detections import CameraFrame, Geometry
from coach.settings import Settings
from coach.snapshot import Snapshot
from drivers.channel import Channel
from drivers.game_controller.announcer import Announcer
from drivers.recording import snapshots
from drivers.recording.log_file import Kind, LogWriter, Record
from drivers.vision import codec

GEOMETRY_INTERVAL = 1_000_000_000  # nanoseconds

Cameras = Mapping[int, tuple[float, float, float]]


class Tick(NamedTuple):
    time: int  # nanoseconds since 1970
    vision: Sequence[bytes | CameraFrame]  # as received, or as simulated
    snapshot: Snapshot


class MatchLog:
    """Never raises. After the first failure it writes no more, and `fault` says why."""

    def __init__(self, path: Path, settings: Settings, vision_kind: Kind, cameras: Cameras) -> None:
        self.fault = ""
        self._vision_kind, self._cameras = vision_kind, cameras
        self._announcer = Announcer(settings, interval=0.1)
        self._geometry_due = 0
        self._writer: LogWriter | None = None
        try:
            self._writer = LogWriter(path)
        except (OSError, CoachError) as error:
            self._fail(error)

    def write(self, tick: Tick) -> None:
        if not self._writer:
            return
        time, _, snapshot = tick
        call = self._announcer.packet(snapshot.game, time / 1e9)
        try:
            for packet in tick.vision:
                self._writer.write(Record(time, self._vision_kind, self._datagram(packet, tick)))
            if call:
                self._writer.write(Record(time, Kind.REFEREE, call))
            self._writer.write(Record(time, Kind.BLANK, snapshots.encode(snapshot)))
            self._writer.flush()
        except OSError as error:
            self._fail(error)

    def close(self) -> None:
        if self._writer:
            with suppress(OSError):  # every tick has been flushed, or its failure reported
                self._writer.close()
        self._writer = None

    def _datagram(self, packet: bytes | CameraFrame, tick: Tick) -> bytes:
        if isinstance(packet, bytes):
            return packet
        if tick.time < self._geometry_due:
            return codec.encode(packet)
        self._geometry_due = tick.time + GEOMETRY_INTERVAL
        return codec.encode(packet, Geometry(tick.snapshot.field.model_dump(), self._cameras))

    def _fail(self, error: Exception) -> None:
        self.fault = str(getattr(error, "strerror", None) or error)
        self.close()


def run(
    channel: Channel, path: Path, settings: Settings, vision_kind: Kind, cameras: Cameras
) -> None:
    log = MatchLog(path, settings, vision_kind, cameras)
    reported = False
    while not channel.closed:
        for tick in channel.receive(1.0):
            log.write(tick)
        if log.fault and not reported:
            reported = channel.send(log.fault)
    log.close()
