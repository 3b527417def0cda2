"""The socket to grSim."""

from coach.commands import Commands
from coach.model.scene import Placement
from coach.settings.network import NetworkSettings
from coach.teams import Team
from drivers.grsim import packets
from drivers.udp import Sender, resolve


class GrSimClient:
    """Never blocks, and never fails if nobody listens. Send every tick, zeros too."""

    def __init__(self, host: str, network: NetworkSettings) -> None:
        self._host = resolve(host)
        self._network = network
        self._sender = Sender()

    @property
    def notices(self) -> tuple[str, ...]:
        return (f"grSim: {self._sender.fault}",) if self._sender.fault else ()

    def send(self, team: Team, commands: Commands) -> None:
        network = self._network
        if network.grsim_protocol == "grsim":
            self._send(packets.grsim_commands(team, commands), network.grsim_port)
        else:
            port = network.blue_port if team is Team.BLUE else network.yellow_port
            self._send(packets.robot_control(commands), port)

    def place(self, placement: Placement) -> None:
        if self._network.grsim_protocol == "grsim":
            self._send(packets.grsim_replacement(placement), self._network.grsim_port)
        else:
            self._send(packets.teleport(placement), self._network.control_port)

    def close(self) -> None:
        self._sender.close()

    def _send(self, datagram: bytes, port: int) -> None:
        self._sender.send(datagram, (self._host, port))
