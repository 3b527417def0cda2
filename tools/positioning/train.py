"""`coach positioning train`: files, progress and interruptions around a training run."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from coach.errors import CoachError, InputError
from coach.positioning.rules import Task
from coach.positioning.weights_file import save_weights
from drivers.positioning.checkpoint import load_checkpoint, save_checkpoint
from drivers.positioning.hyperparameters import Hyperparameters
from drivers.positioning.plot import plot_training
from drivers.positioning.training import CurvePoint, Training
from drivers.terminal_text import printable

SECONDS_PER_CHECKPOINT = 20


def train(
    task: Task, games: int | None, seed: int | None, out: Path, *, resume: bool, overwrite: bool
) -> None:
    if out.suffix.lower() != ".npz" or out.is_dir():
        raise InputError(f"--out must name a file that ends in .npz, not {out}")
    checkpoint, plot = out.with_suffix(".checkpoint"), out.with_suffix(".png")
    if resume:
        run = _resumed(checkpoint, task, games, seed)
    else:
        if not overwrite:
            _refuse_to_replace(checkpoint, out, plot)
        run = Training(
            task, seed or 0, Hyperparameters(games=games) if games else Hyperparameters()
        )
        save_checkpoint(checkpoint, run)  # a bad folder shows now, not at the end

    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    console.print(f"Training {task} on {run.params.games:,} boards, seed {run.seed}.")
    _run_until_stopped(run, checkpoint, console)
    if not run.finished:
        save_checkpoint(checkpoint, run)
        raise CoachError(
            f"stopped at {run.round / run.params.rounds:.0%} and saved to {checkpoint}.\n"
            "To go on, give the same command with --resume."
        )
    save_weights(out, task, run.learner.weights)
    plot_training(plot, run)
    checkpoint.unlink(missing_ok=True)
    print(printable(f"Wrote {out} and {plot}."))


def _refuse_to_replace(checkpoint: Path, *results: Path) -> None:
    if checkpoint.exists():
        raise InputError(f"{checkpoint} holds an unfinished run. Give --resume or --overwrite.")
    for path in results:
        if path.exists():
            raise InputError(f"{path} exists. Give another --out, or --overwrite.")


def _resumed(checkpoint: Path, task: Task, games: int | None, seed: int | None) -> Training:
    if not checkpoint.exists():
        raise InputError(f"nothing to resume: there is no {checkpoint}")
    run = load_checkpoint(checkpoint)
    if task != run.task or games not in (None, run.params.games) or seed not in (None, run.seed):
        raise InputError(
            f"{checkpoint} is a run with --task {run.task} --games {run.params.games} "
            f"--seed {run.seed}, and can only go on as that"
        )
    return run


def _run_until_stopped(run: Training, checkpoint: Path, console: Console) -> None:
    columns = (BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    bar = Progress(*columns, console=console, transient=True, refresh_per_second=2)
    with _stop_requests() as requests, bar:
        rounds = bar.add_task("", total=run.params.rounds, completed=run.round)
        saved = time.monotonic()
        while not (run.finished or requests):
            if point := run.play_round():
                console.print(_describe(point, run.exploration))
            bar.advance(rounds)
            if time.monotonic() - saved > SECONDS_PER_CHECKPOINT:
                save_checkpoint(checkpoint, run)
                saved = time.monotonic()


def _describe(point: CurvePoint, exploration: float) -> str:
    return (
        f"{point.boards:9,} boards  random {exploration:4.0%}  loss {point.loss:.3f}  "
        f"score {point.score:6.2f}  fails {point.failure_rate:6.2%}  "
        f"moves {point.extra_moves:+.1%}"
    )


@contextmanager
def _stop_requests() -> Iterator[list[int]]:
    """Collects Ctrl-C and termination, so that the round in hand is finished and saved."""
    requests: list[int] = []
    previous = {
        number: signal.signal(number, lambda received, _: requests.append(received))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield requests
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
