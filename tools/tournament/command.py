"""The `coach tournament` command."""

from typing import Annotated

import typer

from hw_configs import DEFAULT_PRESET
from tools.contest import options
from tools.options import Config, Json


def register(app: typer.Typer) -> None:
    app.command()(tournament)


def tournament(
    strategies: Annotated[
        list[str],
        typer.Argument(metavar="STRATEGY...", help="Two or more: built-in names or file.py:Class."),
    ],
    matches: Annotated[
        int, typer.Option(min=1, max=options.MAX_MATCHES, help="Matches for each pair.")
    ] = 10,
    duration: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="Game time of a match.", show_default="the preset's"),
    ] = None,
    seed: options.Seed = 0,
    config: Config = DEFAULT_PRESET,
    list_matches: Annotated[
        bool, typer.Option("--list", help="Also list every match, with the command to watch it.")
    ] = False,
    as_json: Json = False,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    results: options.Results = None,
    fresh: options.Fresh = False,
    patience: options.Patience = options.PATIENCE,
    include: options.Include = None,
) -> None:
    """Play many seeded matches between strategies, and rank them."""
    import json

    from drivers.batch.runner import RunOptions
    from drivers.tournament.report import Report
    from drivers.tournament.round_robin import RoundRobin
    from tools.contest.tables import tell_forfeits
    from tools.tournament.printing import print_report

    plan = RoundRobin(tuple(strategies), matches, seed, config, duration)
    run = plan.play(RunOptions(workers, cluster, results, fresh, patience, include or ()))
    report = Report(plan, run.outcomes)
    if as_json:
        print(json.dumps(report.as_json()))
    else:
        print_report(report, list_matches)
    tell_forfeits(run.outcomes)
    run.check_complete()
