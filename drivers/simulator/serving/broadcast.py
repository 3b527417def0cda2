"""Sending the cameras' frames as SSL-Vision does."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address

from coach.errors import CoachError
from coach.model.detections import CameraFrame, Geometry
from drivers.udp import Address
from drivers.vision.codec import encode

GEOMETRY_EVERY = 30  # frames


class VisionBroadcast:
    """Multicast stays on this machine unless `host`, where the server listens, is a public one."""

    def __init__(self, address: Address, host: str, geometry: Geometry) -> None:
        self._address, self._geometry = address, geometry
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        try:
            if IPv4Address(address[0]).is_multicast:
                self._choose_route(host)
            self._socket.connect(address)
        except OSError as error:
            self._socket.close()
            raise CoachError(
                f"cannot send vision to {address[0]}:{address[1]}: {error.strerror}. "
                f"Try --vision 127.0.0.1:{address[1]}, here and for the client."
            ) from error

    def send(self, frames: Sequence[CameraFrame]) -> None:
        for frame in frames:
            with_geometry = frame.camera == 0 and frame.number % GEOMETRY_EVERY == 0
            with suppress(OSError):  # nobody listens yet
                self._socket.send(encode(frame, self._geometry if with_geometry else None))

    def close(self) -> None:
        self._socket.close()

    def _choose_route(self, host: str) -> None:
        if IPv4Address(host).is_loopback:
            # Most clients join on the default interface. With no hops, only this machine's hear.
            self._socket.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 0)
            with suppress(OSError):
                self._socket.connect(self._address)
                return
        self._socket.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(host))
