"""Both ways to the game controller, as one peripheral of a match."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from coach.match.observation import Observation
from coach.model.inputs import Input
from coach.referee.controller import Follower
from coach.referee.controller.publisher import SOURCE_PREFIX
from coach.referee.controller.requests import keeper_notice, name_fault, requests_of
from coach.settings import Settings
from coach.snapshot import Snapshot
from coach.teams import Team
from drivers.game_controller.receiver import ControllerReceiver
from drivers.game_controller.team_client import Login, TeamClient
from drivers.match.peripherals import Peripheral


class ControllerConnection(Peripheral):
    """Hands Referee packets to the tick, and the requests of `teams` to the controller.

    It has no faults: play goes on without the teams' connections.
    """

    def __init__(
        self,
        follower: Follower,
        settings: Settings,
        teams: Iterable[Team],
        address: str,
        interface: str | None = None,
    ) -> None:
        self._follower, self._settings, sign = follower, settings, None
        if key_file := settings.game_controller.key_file:
            from drivers.game_controller.signing import load_signer

            sign = load_signer(Path(key_file).expanduser())
        self.receiver = ControllerReceiver(address, interface)
        self._clients = {team: TeamClient(team, sign) for team in teams}

    def inputs(self) -> Iterable[Input]:
        return self.receiver.receive()

    def notices(self) -> Iterator[str]:
        yield from self._follower.notices
        if self._follower.controller is None:
            return
        game = self._follower.state
        for team, client in self._clients.items():
            if keeper := keeper_notice(team, game, client.registered):
                yield keeper
            if self._host() and (fault := name_fault(team, game, self._settings) or client.fault):
                yield f"{team}'s requests to the game controller: {fault}"

    def publish(self, seen: Observation, snapshot: Snapshot) -> None:
        settings, game, host = self._settings, snapshot.game, self._host()
        for team, client in self._clients.items():
            login = Login((host, settings.game_controller.team_port), game.names.of(team))
            ours = host and not name_fault(team, game, settings)
            client.want(login if ours else None, requests_of(team, snapshot.scene, game, settings))

    def close(self) -> None:
        self.receiver.close()
        for client in self._clients.values():
            client.close()

    def _host(self) -> str:
        """Where to send requests. Another coach's referee takes none."""
        message = self._follower.controller
        if message is None or message.source_identifier.startswith(SOURCE_PREFIX):
            return ""
        return self._follower.controller_host if self._settings.game_controller.team_port else ""
