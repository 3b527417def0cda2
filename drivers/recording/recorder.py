"""Recording a match without ever holding it up."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from coach.model.detections import CameraFrame, Geometry
from coach.model.inputs import Input
from coach.snapshot import Snapshot
from drivers.channel import Child
from drivers.new_file import DiskFullError, claim, writing
from drivers.recording import match_log, spare
from drivers.recording.log_file import Kind
from drivers.recording.match_log import MatchLog
from drivers.recording.setup import Setup, TickInput
from drivers.recording.snapshots import storable
from drivers.recording.thinning import Tick

BACKLOG = 16_000_000  # bytes of ticks that may wait for a slow disk


class Recorder:
    """Hands ticks to a process of its own, which outlives a killed match to finish the file.

    `fast` writes in this process instead, on the scenes' clock, and drops nothing. `geometry` is
    a simulator's, for its cameras' positions. `tracked` says that datagrams are tracked vision.
    """

    def __init__(
        self,
        path: Path,
        setup: Setup,
        *,
        fast: bool = False,
        geometry: Geometry | None = None,
        tracked: bool = False,
    ) -> None:
        self.path = path
        # The window may pause our simulator, or change its speed.
        self._simulated_time = fast or setup.embedded
        self._fault = self._gaps = ""
        self._log: MatchLog | None = None
        self._child: Child | None = None
        self._inputs: list[TickInput] = []  # not yet handed over
        self._ticks, self._dropped_last = 0, False
        self._started, self._last = time.time_ns(), 0
        self._counter_at_start = time.perf_counter()
        try:
            claim(path)
            with writing(path):
                path.touch()  # even empty, it shows `--resume` that a match began
        except DiskFullError as error:
            self._fault = str(error)
            return
        spare.reserve(path)
        kind = Kind.TRACKED if tracked else Kind.VISION
        cameras = dict(geometry.cameras) if geometry else {}
        if fast:
            self._log = MatchLog(path, setup, kind, cameras)
        else:
            self._child = Child(match_log.run, path, setup, kind, cameras, backlog=BACKLOG)

    def add_inputs(self, inputs: Iterable[Input], between: bool = False) -> None:
        """What was asked of the tick that is recorded next; see `TickInput`."""
        self._inputs += [TickInput(self._ticks, asked, between) for asked in inputs]

    def record(self, vision: Sequence[bytes | CameraFrame], snapshot: Snapshot) -> None:
        """One tick: the datagrams received or the frames simulated, and what we made of them."""
        wall_time = time.perf_counter() - self._counter_at_start
        elapsed = snapshot.scene.time if self._simulated_time else wall_time
        self._last = max(self._started + round(elapsed * 1e9), self._last + 1000)
        tick = Tick(self._last, vision, storable(snapshot), self._ticks)
        self._ticks += 1
        if self._log:
            self._log.write(tick, self._inputs)
        elif self._child and not self._child.closed:
            self._dropped_last = not self._child.send((tick, self._inputs))
            if self._dropped_last:
                self._gaps = "the disk is too slow"
                return
        self._inputs = []

    @property
    def notices(self) -> tuple[str, ...]:
        """What is wrong with the recording. Still answers after `close`."""
        if self._log:
            self._hear([self._log.fault])
        elif self._child:
            self._hear(self._child.receive())
            if self._child.closed and not self._fault:
                self._fault = "its process ended"
        if self._fault:
            return (f"recording stopped: {self._fault}",)
        return (f"the recording has gaps: {self._gaps}",) if self._gaps else ()

    def close(self) -> None:
        if self._log:
            self._log.close()
        if self._child:
            if not self._dropped_last:
                self._child.send(None)
            self._hear(self._child.finish(timeout=10.0))
            self._child = None

    def _hear(self, faults: Iterable[str]) -> None:
        for fault in faults:
            self._fault = fault
            if fault:
                self._gaps = "it had stopped for a while"
