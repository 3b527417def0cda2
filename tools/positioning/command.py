"""The `coach positioning` commands."""

import os
from pathlib import Path
from typing import Annotated

import typer

from tools.options import Json

MAX_EVAL_GAMES = 1_000_000
MAX_TRAIN_GAMES = 100_000_000
MAX_SEED = 2**32 - 1

TaskName = Annotated[str, typer.Option(help="shoot, support or shoot-anywhere.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Train and test the positioning agents.")
    group.callback()(_one_blas_thread)
    group.command("train")(train)
    group.command("eval")(evaluate)
    app.add_typer(group, name="positioning")


def _one_blas_thread() -> None:
    # The products are small, so NumPy's further threads would only spin and hold up JAX's.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def train(
    task: TaskName = "shoot",
    games: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_TRAIN_GAMES,
            help="Boards to learn from.",
            show_default="as for the shipped agents",
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=MAX_SEED, show_default="0")] = None,
    out: Annotated[
        Path | None,
        typer.Option(help="The weights. The plot goes beside them.", show_default="TASK.npz"),
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with a stopped run.")] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the files of an earlier run.")
    ] = False,
) -> None:
    """Train an agent by deep Q-learning. Ctrl-C saves the run."""
    from coach.errors import CoachError, install_hint
    from coach.positioning.rules import Task

    chosen = Task.named(task)
    try:
        from tools.positioning.train import train
    except ModuleNotFoundError as error:
        raise CoachError(f"training needs {error.name}: {install_hint('train')}") from error
    train(chosen, games, seed, out or Path(f"{chosen}.npz"), resume=resume, overwrite=overwrite)


def evaluate(
    task: TaskName = "shoot",
    games: Annotated[int, typer.Option(min=1, max=MAX_EVAL_GAMES, help="Boards to play.")] = 10_000,
    seed: Annotated[int | None, typer.Option(min=0, max=MAX_SEED, show_default="a new one")] = None,
    weights: Annotated[
        Path | None, typer.Option(help="Your own weights.", show_default="the shipped ones")
    ] = None,
    draw: Annotated[bool, typer.Option("--draw", help="Draw the first game.")] = False,
    as_json: Json = False,
) -> None:
    """Play fresh random boards with the network alone, against the exact optimum."""
    import random

    from coach.positioning.rules import Task
    from coach.positioning.weights_file import load_agent
    from tools.positioning.report import report

    chosen = Task.named(task)
    seed = random.randint(0, MAX_SEED) if seed is None else seed
    report(chosen, load_agent(chosen, weights), games, seed, draw=draw, as_json=as_json)
