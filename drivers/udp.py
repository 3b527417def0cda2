"""IPv4 datagram sockets, multicast or unicast, that never block."""

import errno
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address
from time import monotonic

from coach.errors import CoachError, InputError

Address = tuple[str, int]

LARGEST_DATAGRAM = 65536
LONGEST_DRAIN = 512  # datagrams: more than a socket's buffer holds, yet an end to a flood
ADAPTER_CHECK = 1.0  # seconds between looks for adapters that have come or gone
LOOPBACK = "127.0.0.1"
_IP_MULTICAST_ALL = 49  # from <linux/in.h>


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
        self._host, self.port = parse_address(address)
        self._interface = _local_address(interface) if interface else None
        self._multicast = IPv4Address(self._host).is_multicast
        self._adapters = _adapters() if self._multicast else None
        self._checked = monotonic()
        try:
            self.socket = self._open()
        except OSError as error:
            raise _listen_error(address, error) from error
        self.port = self.socket.getsockname()[1]

    def receive(self) -> list[tuple[bytes, Address]]:
        """The datagrams that have arrived and their senders, oldest first. Never waits."""
        arrived = []
        with suppress(OSError):
            for _ in range(LONGEST_DRAIN):
                arrived.append(self.socket.recvfrom(LARGEST_DATAGRAM))
        # Look at the adapters while no packet is waiting for us, unless that never happens.
        if self._multicast and monotonic() - self._checked > ADAPTER_CHECK * (3 if arrived else 1):
            self._follow_adapters()
        return arrived

    def close(self) -> None:
        self.socket.close()

    def _follow_adapters(self) -> None:
        """A membership ends with its adapter, so start afresh when one comes or goes."""
        self._checked = monotonic()
        with suppress(OSError):  # tried again at the next check
            if (adapters := _adapters()) != self._adapters:
                old, self.socket, self._adapters = self.socket, self._open(), adapters
                old.close()

    def _open(self) -> socket.socket:
        opened = _socket()
        try:
            if self._multicast:
                self._join(opened)
            else:
                anywhere = self._host == "0.0.0.0"
                opened.bind(((anywhere and self._interface) or self._host, self.port))
        except OSError:
            opened.close()
            raise
        return opened

    def _join(self, opened: socket.socket) -> None:
        # Other teams' programs and viewers listen to the same port.
        opened.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if hasattr(socket, "SO_REUSEPORT"):
            opened.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        if sys.platform == "linux":  # else it hears whatever any program has joined
            opened.setsockopt(socket.IPPROTO_IP, _IP_MULTICAST_ALL, 0)
        # Windows cannot bind to a group.
        opened.bind(("" if sys.platform == "win32" else self._host, self.port))
        joined = False
        for local in [self._interface] if self._interface else list(interfaces()):
            with suppress(OSError):  # tunnels and interfaces that are down may refuse
                _add_membership(opened, self._host, local)
                joined = True
        if not joined:
            raise OSError(errno.ENODEV, "no network interface could join the multicast group")


def _socket() -> socket.socket:
    opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    opened.setblocking(False)
    return opened


def _add_membership(member: socket.socket, group: str, local: str) -> None:
    membership = socket.inet_aton(group) + socket.inet_aton(local)
    member.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)


def _adapters() -> object:
    """A value that changes with any address, and when an adapter is plugged in again."""
    return interfaces(), socket.if_nameindex()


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
    """Sends without raising. Multicast leaves by `interface`, or else by the system's route.

    With `local` and no `interface`, multicast reaches only programs on this machine.
    """

    def __init__(self, interface: str | None = None, local: bool = False) -> None:
        self._interface = _local_address(interface) if interface else None
        self._local = local and not interface
        self._socket = _socket()
        self._routed: Address | None = None
        self.fault = ""  # why the last datagram did not leave

    def send(self, datagram: bytes, address: Address) -> None:
        try:
            if address != self._routed:
                self._route(address)
            self._socket.sendto(datagram, address)
            self._routed, self.fault = address, ""
        except OSError as error:
            self._routed = None  # the adapter may have gone, or come back as a new one
            self.fault = f"cannot send to {address[0]}:{address[1]}: {error.strerror}"

    def close(self) -> None:
        self._socket.close()

    def _route(self, address: Address) -> None:
        interface = self._interface
        if self._local and IPv4Address(address[0]).is_multicast:
            # Most clients join on the default interface only, so send there, with no hops.
            # Linux still puts that on the wire unless someone on this machine is a member.
            interface = _default_interface(address)
            self._socket.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 0)
            try:
                _add_membership(self._socket, address[0], interface)
            except OSError as error:
                if error.errno != errno.EADDRINUSE:  # already a member
                    interface = LOOPBACK
        if interface:
            packed = socket.inet_aton(interface)
            self._socket.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, packed)


def _default_interface(address: Address) -> str:
    """Our address on the interface that the system's route to `address` takes."""
    with _socket() as probe, suppress(OSError):
        probe.connect(address)  # sends nothing
        if (local := str(probe.getsockname()[0])) != "0.0.0.0":
            return local
    return LOOPBACK


def outlet(host: str) -> tuple[str | None, bool]:
    """A `Sender`'s `interface` and `local`, for a server that listens on `host`."""
    own = IPv4Address(host)
    return None if own.is_loopback or own.is_unspecified else host, own.is_loopback
