"""`coach drones serve` and `join`: what they print, and when they end."""

import asyncio
from contextlib import closing

from coach.drones.settings import DroneSettings
from drivers.batch.progress import tell
from drivers.drones.client import Connection, play_matches
from drivers.drones.files import bot_class
from drivers.drones.lobby import Lobby
from drivers.drones.protocol import Phase, State
from drivers.drones.server import Server
from tools.contest.tables import print_table


def serve(
    lobby: Lobby, host: str, port: int, spectator_port: int | None, matches: int | None
) -> None:
    first_seed = lobby.seed

    def after_tick() -> bool:
        if lobby.phase_ticks:
            return True
        if lobby.phase is Phase.GAME:
            tell(f"Seed {lobby.seed} starts. Players: {len(lobby.players)}")
        elif lobby.phase is Phase.GAMEOVER:
            _print_scores(lobby)
        return matches is None or lobby.seed < first_seed + matches

    async def run() -> None:
        server = Server(lobby)
        tell(f"Listening on {host}:{await server.listen(host, port)}")
        if spectator_port is not None:
            tell(f"Spectators on {host}:{await server.listen(host, spectator_port, True)}")
        await server.run(after_tick)

    asyncio.run(run())


def join(
    address: tuple[str, int],
    bot: str,
    name: str | None,
    settings: DroneSettings,
    seed: int,
    matches: int | None,
) -> None:
    kind = bot_class(bot)
    played, playing = 0, False
    with closing(Connection(*address, name or kind.__name__)) as connection:
        for status in play_matches(connection, kind, settings, seed):
            print(f"{status.state}: score {status.score}, energy {status.energy}", flush=True)
            if status.state in (State.GAME, State.DEAD):
                playing = True
            elif playing:
                played, playing = played + 1, False
                if played == matches:
                    return


def _print_scores(lobby: Lobby) -> None:
    drones = [(player.name, player.drone) for player in lobby.players if player.drone]
    drones.sort(key=lambda entry: -entry[1].score)
    rows = [(name, drone.fate, drone.score, drone.kills) for name, drone in drones]
    print_table(f"Seed {lobby.seed}", ("Player", "Out", "Score", "Kills"), rows, names=2)
