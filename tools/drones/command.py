"""The `coach drones` commands."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from coach.errors import InputError
from tools.contest import options
from tools.options import Json

PORT = 8888
MAX_BOTS = 16

Config = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Points, rules and bots' thresholds, as TOML.")
]
MapFile = Annotated[
    Path | None,
    typer.Option("--map", metavar="FILE", help="A text map.", show_default="random, by seed"),
]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The server's TCP port.")]
MatchLimit = Annotated[
    int | None, typer.Option(min=1, help="Stop after this many matches.", show_default="never")
]


class View(StrEnum):
    NONE = "none"
    FIELD = "field"


def register(app: typer.Typer) -> None:
    drones = typer.Typer(help="The drone battle, a game on a hidden grid.", no_args_is_help=True)
    for command in (match, serve, join):
        drones.command()(command)
    app.add_typer(drones, name="drones")


def match(
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOT...",
            help="ace, planner, roamer, camper or file.py:Class.",
            show_default="those four",
        ),
    ] = None,
    matches: Annotated[int, typer.Option(min=1, max=options.MAX_MATCHES)] = 1,
    seed: options.Seed = 0,
    config: Config = None,
    map_file: MapFile = None,
    view: Annotated[View, typer.Option(help="field plays in a window.")] = View.NONE,
    watch: Annotated[
        str | None, typer.Option(metavar="BOT", help="Open the window on this bot's knowledge.")
    ] = None,
    as_json: Json = False,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    results: options.Results = None,
    fresh: options.Fresh = False,
    patience: options.Patience = options.PATIENCE,
    include: options.Include = None,
) -> None:
    """Play bots against each other, as fast as possible or in a window."""
    import json

    from coach.drones.bots import BUILT_IN
    from drivers.batch.files import line_up
    from drivers.batch.runner import Run, RunOptions, run_contest
    from drivers.batch.sport import Job
    from drivers.drones.files import load_arena
    from drivers.drones.sport import DroneSport
    from tools.contest.tables import tell_forfeits
    from tools.drones import report

    entrants = line_up(bots or BUILT_IN)
    if len(entrants) > MAX_BOTS:
        raise InputError(f"a match has at most {MAX_BOTS} bots")
    sport = DroneSport(*load_arena(config, map_file), entrants)
    jobs = [Job(tuple(entrants), seed + number) for number in range(matches)]
    if view is View.FIELD or watch:
        from drivers.drones.view.viewer import watch_matches

        run = Run(watch_matches(sport, jobs, watch), [])
    else:
        how = RunOptions(workers, cluster, results, fresh, patience, include or ())
        run = run_contest(sport, jobs, how)
    table = report.ranking(entrants, run.outcomes)
    if as_json:
        print(json.dumps(report.as_json(table, run.outcomes)))
    elif run.outcomes:
        report.print_ranking(table)
    tell_forfeits(run.outcomes)
    run.check_complete()


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 admits other machines.")
    ] = "127.0.0.1",
    port: Port = PORT,
    spectator_port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Also send every drone's position here.")
    ] = None,
    matches: MatchLimit = None,
    seed: options.Seed = 0,
    config: Config = None,
    map_file: MapFile = None,
) -> None:
    """Run an arena for clients that speak the course's TCP protocol."""
    from drivers.drones.files import load_arena
    from drivers.drones.lobby import Lobby
    from tools.drones import hosting

    if not host.strip():
        raise InputError("--host is empty")  # which a socket would take for every interface
    hosting.serve(Lobby(*load_arena(config, map_file), seed), host, port, spectator_port, matches)


def join(
    host: Annotated[str, typer.Argument(metavar="HOST", help="The server, as HOST or HOST:PORT.")],
    port: Port = PORT,
    bot: Annotated[str, typer.Option(help="A built-in bot or file.py:Class.")] = "ace",
    name: Annotated[str | None, typer.Option(help="The name that others see.")] = None,
    matches: MatchLimit = None,
    seed: options.Seed = 0,
    config: Config = None,
) -> None:
    """Play a bot on a server."""
    from drivers.drones.files import load_arena
    from drivers.udp import is_port
    from tools.drones import hosting

    if host.count(":") == 1:
        host, digits = host.split(":")
        if not is_port(digits):
            raise InputError(f"{digits!r} is not a port number")
        port = int(digits)
    if not host.strip():
        raise InputError("name the server's host")
    hosting.join((host, port), bot, name, load_arena(config, None)[0], seed, matches)
