"""A base station on Ethernet or Wi-Fi: whole frames in datagrams, and replies to their sender."""

import socket
from collections import deque
from contextlib import suppress
from ipaddress import IPv4Address
from math import inf
from select import select

from coach.errors import InputError
from coach.model.geometry import clamp
from drivers.radio.port import Port
from drivers.udp import Address, is_port, resolve

_SCHEME = "udp://"
_SEND_BUFFER = 4096  # bytes: only a few datagrams can wait in the system for an absent station
_READ_SIZE, _MOST_READS = 2048, 64
_ERROR_LASTS = 1.5  # seconds; a host reports a closed port only about once a second
# A station is gone after as long a silence as its last few datagrams took, within these bounds.
_DATAGRAMS, _SHORTEST_SILENCE, _LONGEST_SILENCE = 10, 0.5, 2.0


def station_address(name: str) -> Address | None:
    """The address in udp://HOST:PORT, or None for the name of a serial port."""
    if "://" not in name:
        return None
    host, _, port = name[len(_SCHEME) :].rstrip("/").rpartition(":")
    if not (name.lower().startswith(_SCHEME) and host and is_port(port) and int(port)):
        raise InputError(f"{name!r} is not udp://HOST:PORT, such as udp://192.168.1.50:10500")
    address = IPv4Address(resolve(host))
    if address.is_multicast or address.is_unspecified or address.is_reserved:
        raise InputError(f"{name} names no single base station: give the station's own address")
    return str(address), int(port)


class UdpPort(Port):
    """It raises nothing and keeps sending. `fault` says when the station is out of reach."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._socket: socket.socket | None = None
        self._heard: deque[float] = deque(maxlen=_DATAGRAMS)
        self._now, self._failed, self._error = 0.0, -inf, ""

    def ready(self) -> bool:
        return not self._socket or bool(select([], [self._socket], [], 0)[1])

    def write(self, frames: bytes) -> None:
        try:
            if not self._socket:
                self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
                self._socket.setblocking(False)
                self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
                self._socket.connect(self._address)  # so that only the station is heard
            with suppress(BlockingIOError):  # they would arrive late
                self._socket.send(frames)
        except OSError as error:
            self._fail(error)

    def read(self, now: float) -> bytes:
        self._now = now
        datagrams: list[bytes] = []
        try:
            with suppress(BlockingIOError):
                while self._socket and len(datagrams) < _MOST_READS:
                    datagrams.append(self._socket.recv(_READ_SIZE))
        except OSError as error:
            self._fail(error)
        if datagrams:
            self._heard.append(now)
        return b"".join(datagrams)

    def discard(self) -> None:
        """Datagrams cannot be called back."""

    def fault(self, now: float) -> str:
        heard = self._heard
        if now - self._failed < _ERROR_LASTS:
            return f"cannot be reached ({self._error})"
        span = heard[-1] - heard[0] if len(heard) == _DATAGRAMS else inf
        if heard and now - heard[-1] > clamp(span, _SHORTEST_SILENCE, _LONGEST_SILENCE):
            return "has stopped replying, so it counts as unplugged"
        return ""

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None

    def _fail(self, error: OSError) -> None:
        self._failed, self._error = self._now, error.strerror or str(error)
        self.close()  # this machine's own address may have changed
