"""The socket to grSim."""

import socket
from collections.abc import Iterator
from contextlib import suppress

from coach.commands import Commands
from coach.model.scene import Placement
from coach.settings.network import NetworkSettings
from coach.teams import Team
from drivers.grsim import packets
from drivers.udp import resolve

_READ_SIZE, _MOST_READS = 8192, 64


class GrSimClient:
    """Never blocks, and never fails if nobody listens. Send every tick, zeros too."""

    def __init__(self, host: str, network: NetworkSettings) -> None:
        self.notices: tuple[str, ...] = ()  # why the last datagram did not leave
        self._host, self._network = resolve(host), network
        self._ports = {Team.BLUE: network.blue_port, Team.YELLOW: network.yellow_port}
        self._teams = {(self._host, port): team for team, port in self._ports.items()}
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)

    def send(self, team: Team, commands: Commands) -> None:
        if self._network.grsim_protocol == "grsim":
            self._send(packets.grsim_commands(team, commands), self._network.grsim_port)
        else:
            self._send(packets.robot_control(commands), self._ports[team])

    def place(self, placement: Placement) -> None:
        if self._network.grsim_protocol == "grsim":
            self._send(packets.grsim_replacement(placement), self._network.grsim_port)
        else:
            self._send(packets.teleport(placement), self._network.control_port)

    def ball_sensors(self) -> Iterator[tuple[Team, int, bool]]:
        """Team, id and ball contact, from the answers that have come since the last call."""
        with suppress(OSError):
            for _ in range(_MOST_READS):
                datagram, sender = self._socket.recvfrom(_READ_SIZE)
                if team := self._teams.get(sender):
                    for number, contact in packets.ball_contacts(datagram).items():
                        yield team, number, contact

    def close(self) -> None:
        self._socket.close()

    def _send(self, datagram: bytes, port: int) -> None:
        try:
            self._socket.sendto(datagram, (self._host, port))
            self.notices = ()
        except OSError as error:
            self.notices = (f"grSim: cannot send to {self._host}:{port}: {error.strerror}",)
