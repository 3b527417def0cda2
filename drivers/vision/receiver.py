"""Waiting for vision, one round of cameras at a time."""

from collections import deque
from collections.abc import Sequence
from select import select
from time import perf_counter
from typing import NamedTuple

from coach.model.detections import CameraFrame, Geometry
from drivers.udp import LONGEST_DRAIN, Listener
from drivers.vision import codec
from drivers.vision.rounds import RoundGatherer
from drivers.vision.tracked import TrackedDecoder


class Round(NamedTuple):
    frames: Sequence[CameraFrame]  # each camera's newest; none if the wait timed out
    geometry: Geometry | None  # if any arrived: the field, and every camera announced so far
    datagrams: Sequence[bytes]  # every valid packet since the last round, for a recording


class VisionReceiver:
    """Frames are stamped with `time.perf_counter()`. With `tracked`, it expects tracked vision."""

    def __init__(self, address: str, interface: str | None = None, tracked: bool = False) -> None:
        self._listener = Listener(address, interface)
        self._decode = TrackedDecoder().decode if tracked else codec.decode
        self._gatherer = RoundGatherer()
        self._cameras: dict[int, tuple[float, float, float]] = {}
        self._geometry: Geometry | None = None
        self._datagrams: deque[bytes] = deque(maxlen=LONGEST_DRAIN)

    @property
    def port(self) -> int:
        return self._listener.port

    def wait_round(self, timeout: float) -> Round:
        """Return as soon as a round is complete, or without frames after `timeout` seconds."""
        deadline = perf_counter() + timeout
        while True:
            self._drain()
            now, due = perf_counter(), self._gatherer.due()
            if now >= due:
                return self._finish(self._gatherer.take())
            if now >= deadline:
                return self._finish([])
            select([self._listener.socket], [], [], min(due, deadline) - now)

    def close(self) -> None:
        self._listener.close()

    def _drain(self) -> None:
        datagrams = self._listener.drain()
        received = perf_counter()
        for datagram in datagrams:
            frame, geometry = self._decode(datagram, received)
            if geometry:
                self._cameras.update(geometry.cameras)
                self._geometry = Geometry(geometry.field, dict(self._cameras))
            if (frame and self._gatherer.add(frame)) or geometry:
                self._datagrams.append(datagram)

    def _finish(self, frames: list[CameraFrame]) -> Round:
        finished = Round(frames, self._geometry, list(self._datagrams))
        self._geometry = None
        self._datagrams.clear()
        return finished
