"""Recording a match without ever holding it up."""

import time
from collections.abc import Sequence
from pathlib import Path

from coach.model.detections import CameraFrame, Geometry
from coach.settings import Settings
from coach.snapshot import Snapshot
from drivers.channel import Child
from drivers.new_file import DiskFullError, claim
from drivers.recording import match_log
from drivers.recording.log_file import Kind
from drivers.recording.match_log import MatchLog, Tick
from drivers.recording.snapshots import storable

BACKLOG = 16_000_000  # bytes of ticks that may wait for a slow disk


class Recorder:
    """Hands ticks to a process of its own, which outlives a killed match to finish the file.

    `fast` writes in this process instead, on the scenes' clock, and drops nothing. `geometry` is
    a simulator's, for its cameras' positions. `tracked` says that datagrams are tracked vision.
    """

    def __init__(
        self,
        path: Path,
        settings: Settings,
        *,
        fast: bool = False,
        geometry: Geometry | None = None,
        tracked: bool = False,
    ) -> None:
        self.path = path
        self._fault, self._gaps = "", False
        self._log: MatchLog | None = None
        self._child: Child | None = None
        self._started, self._last = time.time_ns(), 0
        self._counter_at_start = time.perf_counter()
        try:
            claim(path)
        except DiskFullError as error:
            self._fault = str(error)
            return
        kind = Kind.TRACKED if tracked else Kind.VISION
        cameras = dict(geometry.cameras) if geometry else {}
        if fast:
            self._log = MatchLog(path, settings, kind, cameras)
        else:
            self._child = Child(match_log.run, path, settings, kind, cameras, backlog=BACKLOG)

    def record(self, vision: Sequence[bytes | CameraFrame], snapshot: Snapshot) -> None:
        """One tick: the datagrams received or the frames simulated, and what we made of them."""
        elapsed = snapshot.scene.time if self._log else time.perf_counter() - self._counter_at_start
        self._last = max(self._started + round(elapsed * 1e9), self._last + 1000)
        tick = Tick(self._last, vision, storable(snapshot))
        if self._log:
            self._log.write(tick)
        elif self._child and not self._fault:
            self._gaps |= not self._child.send(tick)

    @property
    def notices(self) -> tuple[str, ...]:
        """What is wrong with the recording. Still answers after `close`."""
        if self._log:
            self._fault = self._log.fault
        elif self._child and not self._fault:
            self._fault = "".join(self._child.receive())
            if self._child.closed and not self._fault:
                self._fault = "its process ended"
        if self._fault:
            return (f"recording stopped: {self._fault}",)
        return ("the recording has gaps: the disk is too slow",) if self._gaps else ()

    def close(self) -> None:
        if self._log:
            self._log.close()
        if self._child:
            self._fault = self._fault or "".join(self._child.finish(timeout=10.0))
            self._child = None
