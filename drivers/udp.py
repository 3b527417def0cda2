"""IPv4 datagram sockets, multicast or unicast, that never block."""

import errno
import socket
from contextlib import suppress
from ipaddress import IPv4Address

from coach.errors import CoachError, InputError

Address = tuple[str, int]

LARGEST_DATAGRAM = 65536
LONGEST_DRAIN = 512  # datagrams: more than a socket's buffer holds, yet an end to a flood


def resolve(host: str) -> str:
    try:
        return socket.gethostbyname(host)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot find the host {host!r}") from error


def is_port(text: str) -> bool:
    return text.isdecimal() and len(text) <= 5 and int(text) <= 65535


def parse_address(text: str) -> Address:
    host, _, port = text.strip().rpartition(":")
    if not (host and is_port(port)):
        raise InputError(f"{text!r} is not ADDR:PORT, such as 224.5.23.2:10006")
    return resolve(host), int(port)


def interfaces() -> dict[str, str]:
    """The name of the interface that has each of this machine's IPv4 addresses."""
    import psutil

    return {
        entry.address: name
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET
    }


def _local_address(address: str) -> str:
    found = interfaces()
    if address not in found:
        listed = ", ".join(f"{ip} ({name})" for ip, name in found.items())
        raise InputError(f"no interface has the address {address!r}; this machine has {listed}")
    return address


class Listener:
    """Receives on ADDR:PORT. A multicast group is joined on one interface, or else on all."""

    def __init__(self, address: str, interface: str | None = None) -> None:
        host, port = parse_address(address)
        chosen = _local_address(interface) if interface else None
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.setblocking(False)
        try:
            if IPv4Address(host).is_multicast:
                self._join(host, port, [chosen] if chosen else list(interfaces()))
            else:
                self.socket.bind((host, port))
        except OSError as error:
            self.socket.close()
            raise _listen_error(address, error) from error

    @property
    def port(self) -> int:
        return int(self.socket.getsockname()[1])

    def drain(self) -> list[bytes]:
        """The datagrams that have arrived, oldest first."""
        datagrams = []
        with suppress(OSError):
            for _ in range(LONGEST_DRAIN):
                datagrams.append(self.socket.recv(LARGEST_DATAGRAM))
        return datagrams

    def close(self) -> None:
        self.socket.close()

    def _join(self, group: str, port: int, local_addresses: list[str]) -> None:
        # Other teams' programs and viewers listen to the same port.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if hasattr(socket, "SO_REUSEPORT"):
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        self.socket.bind(("", port))
        joined = False
        for local in local_addresses:
            with suppress(OSError):  # tunnels and interfaces that are down may refuse
                membership = socket.inet_aton(group) + socket.inet_aton(local)
                self.socket.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
                joined = True
        if not joined:
            raise OSError(errno.ENODEV, "no network interface could join the multicast group")


def _listen_error(address: str, error: OSError) -> CoachError:
    start = f"cannot listen on {address}"
    if error.errno == errno.EADDRINUSE:
        return CoachError(f"{start}: another program has the port; close it or use another port")
    if error.errno == errno.EADDRNOTAVAIL:
        return InputError(
            f"{start}: give a multicast group or an address of this machine, not the sender's"
        )
    return CoachError(f"{start}: {error.strerror}")


class Sender:
    """Sends without raising. Multicast leaves by `interface`, or else by the system's route."""

    def __init__(self, interface: str | None = None) -> None:
        local = socket.inet_aton(_local_address(interface)) if interface else None
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        if local:
            self._socket.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, local)
        self.fault = ""  # why the last datagram did not leave

    def send(self, datagram: bytes, address: Address) -> None:
        try:
            self._socket.sendto(datagram, address)
            self.fault = ""
        except OSError as error:
            self.fault = f"cannot send to {address[0]}:{address[1]}: {error.strerror}"

    def close(self) -> None:
        self._socket.close()
