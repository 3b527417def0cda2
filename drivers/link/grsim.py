"""grSim as the link's transmitter."""

from collections.abc import Mapping

from coach.codec import Reply
from coach.commands import Commands
from coach.model.scene import Placement
from coach.settings.network import NetworkSettings
from coach.teams import Team
from drivers.grsim.client import GrSimClient
from drivers.link.messages import LinkReport
from drivers.link.transmitter import LISTEN_EVERY, Transmitter


class GrSimTransmitter(Transmitter):
    def __init__(self, host: str, network: NetworkSettings) -> None:
        self._host, self._network = host, network

    def open(self, now: float, replaced: LinkReport | None = None) -> None:
        self._client = GrSimClient(self._host, self._network)
        self._replies: dict[str, Reply] = {}

    def send(self, commands: Mapping[Team, Commands], now: float) -> None:
        for team, own in commands.items():
            self._client.send(team, own)

    def place(self, placement: Placement) -> None:
        self._client.place(placement)

    def poll(self, now: float) -> float:
        for team, number, has_ball in self._client.ball_sensors():
            self._replies[f"{team}{number}"] = Reply(number, has_ball=has_ball, received=now)
        return now + LISTEN_EVERY

    def report(self, now: float) -> LinkReport:
        return LinkReport(notices=self._client.notices, replies=tuple(self._replies.items()))

    def close(self) -> None:
        self._client.close()
