"""The `coach tune` command."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from hw_configs import DEFAULT_PRESET
from tools.contest import options
from tools.options import Config, Json, Overwrite


class Physics(StrEnum):
    RANDOM = "random"
    CARPET = "carpet"
    GRSIM = "grsim"


def register(app: typer.Typer) -> None:
    app.command()(tune)


def tune(
    strategy: Annotated[
        str, typer.Argument(metavar="STRATEGY", help="A built-in name or file.py:Class.")
    ],
    opponent: Annotated[
        list[str] | None,
        typer.Option(
            metavar="STRATEGY",
            help="Whom to play; may be repeated.",
            show_default="itself and sparring teams",
        ),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Search just this parameter; may be repeated."),
    ] = None,
    list_only: Annotated[
        bool, typer.Option("--list", help="List the parameters, and play nothing.")
    ] = False,
    config: Config = DEFAULT_PRESET,
    physics: Annotated[
        Physics, typer.Option(case_sensitive=False, help="The simulator's.")
    ] = Physics.RANDOM,
    generations: Annotated[int, typer.Option(min=1, max=1000, help="Rounds of the search.")] = 24,
    candidates: Annotated[int, typer.Option(min=4, max=1000, help="In each generation.")] = 60,
    matches: Annotated[int, typer.Option(min=1, max=1000, help="For each candidate.")] = 1,
    checks: Annotated[
        int, typer.Option(min=2, max=10_000, help="Fresh seeds, to measure the gain.")
    ] = 60,
    duration: Annotated[float, typer.Option(metavar="SECONDS", help="Of a match.")] = 40,
    spread: Annotated[
        float, typer.Option(metavar="SHARE", help="The first steps, as a share of each range.")
    ] = 0.2,
    seed: options.Seed = 0,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="The settings file to write; the plot goes beside it.",
            show_default="tuned.toml, numbered if taken",
        ),
    ] = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    results: options.Results = None,
    fresh: options.Fresh = False,
    patience: options.Patience = options.PATIENCE,
    include: options.Include = None,
) -> None:
    """Search a strategy's parameters by playing matches, and write them as settings."""
    from coach.errors import InputError
    from drivers.batch.runner import RunOptions
    from drivers.tuning.tuning import Tuning
    from tools.tune.printing import print_parameters, print_tuned

    if list_only:
        print_parameters(strategy, config, as_json)
        return
    if not 0 < spread <= 1:
        raise InputError("--spread must be above 0 and at most 1")
    sizes = generations, candidates, matches, checks, duration, spread
    tuning = Tuning(strategy, opponent or (), config, physics.value, only or (), *sizes, seed)
    running = RunOptions(workers, cluster, results, fresh, patience, include or ())
    print_tuned(tuning.run(running, out, overwrite), strategy, as_json)
