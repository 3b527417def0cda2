"""Sending the cameras' frames as SSL-Vision does."""

from collections.abc import Sequence

from coach.errors import CoachError
from coach.model.detections import CameraFrame, Geometry
from drivers.udp import Address, Sender, outlet
from drivers.vision.codec import encode

GEOMETRY_EVERY = 30  # frames


class VisionBroadcast:
    """Multicast stays on this machine unless `host`, where the server listens, is a public one."""

    def __init__(self, address: Address, host: str, geometry: Geometry) -> None:
        self._address, self._geometry = address, geometry
        self._sender = Sender(*outlet(host))
        self._has_sent = False

    def send(self, frames: Sequence[CameraFrame]) -> None:
        for frame in frames:
            with_geometry = frame.camera == 0 and frame.number % GEOMETRY_EVERY == 0
            self._sender.send(
                encode(frame, self._geometry if with_geometry else None), self._address
            )
            if self._sender.fault and not self._has_sent:
                advice = f"Try --vision 127.0.0.1:{self._address[1]}, here and for the client."
                raise CoachError(f"vision: {self._sender.fault}. {advice}")
            self._has_sent = True

    def close(self) -> None:
        self._sender.close()
