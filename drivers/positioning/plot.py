"""The curves of a training run."""

from pathlib import Path

from matplotlib.figure import Figure

from drivers.new_file import whole_file
from drivers.positioning.training import Training


def plot_training(path: Path, run: Training) -> None:
    history, boards = run.history, [point.boards for point in run.history]
    figure = Figure(figsize=(11, 3.4), layout="constrained")
    figure.suptitle(f"{run.task}, seed {run.seed}")
    scores, losses, shortfalls = figure.subplots(1, 3)
    scores.plot(boards, [point.score for point in history], ".-")
    scores.set(title="Mean score on the test boards")
    losses.semilogy(boards, [point.loss for point in history], ".-")
    losses.set(title="Loss")
    shortfalls.plot(
        boards, [100 * point.extra_moves for point in history], ".-", label="extra moves"
    )
    shortfalls.plot(boards, [100 * point.failure_rate for point in history], ".-", label="failures")
    shortfalls.set_yscale("symlog", linthresh=0.1)
    shortfalls.yaxis.set_major_formatter("{x:g}%")
    shortfalls.set(title="Against the exact optimum", ylim=(0, None))
    shortfalls.legend()
    for axes in figure.axes:
        axes.set_xlabel("boards played")
        axes.locator_params(axis="x", nbins=5)
        axes.grid(alpha=0.3)
    with whole_file(path) as file:
        figure.savefig(file, format="png", dpi=90)
