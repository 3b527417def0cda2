"""Waiting for vision, one round of cameras at a time."""

from collections import deque
from collections.abc import Sequence
from math import inf
from select import select
from time import perf_counter
from typing import NamedTuple

from coach.model.detections import SIMULATED_STAMPS, CameraFrame, Geometry
from coach.safety.sources import GONE_AFTER, Source, Sources
from coach.safety.two_fields import TwoFields
from drivers.udp import LONGEST_DRAIN, Address, Listener
from drivers.vision import codec
from drivers.vision.rounds import RoundGatherer
from drivers.vision.tracked import TrackedDecoder, read_tracked

STUCK_AFTER = 0.5
ONLY_OLD_FRAMES = "vision sends only old frames, or one time stamp: check its cameras"


class Round(NamedTuple):
    frames: Sequence[CameraFrame]  # each camera's newest; none if the wait timed out
    geometry: Geometry | None  # if any arrived: the field, and every camera announced so far
    datagrams: Sequence[bytes]  # every valid packet since the last round, for a recording


class VisionReceiver:
    """Frames are stamped with `time.perf_counter()`. With `tracked`, it expects tracked vision.

    It keeps to the `chosen` senders, or else to those that it hears until `confirm` is called.
    """

    def __init__(
        self,
        address: str,
        interface: str | None = None,
        tracked: bool = False,
        chosen: Sequence[str] = (),
    ) -> None:
        self._listener = Listener(address, interface)
        self._tracked = TrackedDecoder() if tracked else None
        how = "--vision-from or network.vision_from"
        self._sources = Sources("tracker" if tracked else "vision", how, chosen)
        self._two_fields, self._chosen = TwoFields(how), bool(chosen)
        self._taken = self._refused = -inf  # when one of our senders' frames last was
        self._gatherer = RoundGatherer()
        self._twins, self._twins_heard = "", -inf  # two programs that send from one address
        self._cameras: dict[int, tuple[float, float, float]] = {}
        self._geometry: Geometry | None = None
        self._datagrams: deque[bytes] = deque(maxlen=LONGEST_DRAIN)

    @property
    def port(self) -> int:
        return self._listener.port

    @property
    def faults(self) -> tuple[str, ...]:
        """That it is unclear which sender is ours. Rivals for a camera give no frames meanwhile."""
        if self._sources.confirmed:
            return ()
        now = perf_counter()
        return *(self._sources.faults(now) or self._two_fields.faults(now)), *self._name_twins()

    @property
    def notices(self) -> tuple[str, ...]:
        """The senders that are being ignored, and why ours gives no frames."""
        twins = self._name_twins() if self._sources.confirmed else ()
        now = perf_counter()
        stuck = now - self._refused < STUCK_AFTER < now - self._taken
        return *self._sources.notices(now), *twins, *[ONLY_OLD_FRAMES] * stuck

    def confirm(self) -> None:
        """Play is on: from now on, another sender is a stranger."""
        if not self._sources.confirmed and not self.faults:
            self._sources.confirm()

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
        arrived = self._listener.receive()
        received = perf_counter()
        for datagram, sender in arrived:
            frame, geometry = self._decode(datagram, sender, received)
            if frame and not self._gatherer.add(frame):
                if self._gatherer.is_from_rival(frame):
                    self._twins = f"two programs at {sender[0]} send as camera {frame.camera}"
                    self._twins_heard = received
                self._refused = received
                continue  # and the geometry that came with it
            if frame:
                self._taken = received
                if not (self._chosen or self._sources.confirmed):
                    self._two_fields.see(Source(*sender), frame)
            if geometry:
                self._cameras.update(geometry.cameras)
                self._geometry = geometry._replace(cameras=dict(self._cameras))
            if frame or geometry:
                self._datagrams.append(datagram)

    def _decode(self, datagram: bytes, sender: Address, received: float) -> codec.Decoded:
        """What the packet holds, if its sender is ours."""
        if self._tracked is None:
            frame, geometry = codec.decode(datagram, received)
            if (frame or geometry) and self._is_ours(Source(*sender), datagram, frame, received):
                return frame, geometry
        elif packet := read_tracked(datagram):
            frame = self._tracked.frame(packet, received)
            source = Source(*sender, _text(packet.source_name), _text(packet.uuid))
            if self._is_ours(source, datagram, frame, received):
                return frame, None
        return None, None

    def _is_ours(
        self, source: Source, datagram: bytes, frame: CameraFrame | None, received: float
    ) -> bool:
        if frame is None:
            return self._sources.accepts(source, received, channel=None)
        # Two simulators can make the same bytes, so theirs do not show that they are one.
        unique = datagram if frame.sent > SIMULATED_STAMPS else None
        return self._sources.accepts(source, received, unique, frame.camera)

    def _name_twins(self) -> tuple[str, ...]:
        if perf_counter() - self._twins_heard > GONE_AFTER:
            return ()
        return (f"{self._twins}: close one, or give it another port",)

    def _finish(self, frames: list[CameraFrame]) -> Round:
        if not self._sources.confirmed and self._name_twins():
            frames = []
        finished = Round(frames, self._geometry, list(self._datagrams))
        self._geometry = None
        self._datagrams.clear()
        return finished


def _text(value: str | bytes) -> str:
    """protobuf gives bytes in place of a string that is not UTF-8."""
    return value if isinstance(value, str) else value.decode(errors="replace")
