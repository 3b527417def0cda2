"""A picture of a search: how its candidates played, and where each parameter went."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path
from statistics import fmean

from matplotlib.figure import Figure

from coach.settings.parameters import Described
from drivers.new_file import whole_file
from drivers.tuning.search import Generation

_COLUMNS = 5


def plot_search(
    path: Path, start: Sequence[Described], generations: Sequence[Generation], title: str
) -> None:
    rows = ceil(len(start) / _COLUMNS)
    figure = Figure(figsize=(11, 3.5 + 1.5 * rows), layout="constrained")
    grid = figure.add_gridspec(1 + rows, _COLUMNS, height_ratios=[2.2] + [1] * rows)
    axes, numbers = figure.add_subplot(grid[0, :]), range(1, len(generations) + 1)
    for number, (margins, _) in zip(numbers, generations, strict=True):
        axes.plot([number] * len(margins), margins, ".", color="silver")
    axes.plot(numbers, [fmean(generation.margins) for generation in generations])
    axes.set(title=title, xlabel="generation", ylabel="goal difference a minute")
    for index, each in enumerate(start):
        axes = figure.add_subplot(grid[1 + index // _COLUMNS, index % _COLUMNS])
        axes.plot([each.value, *(generation.mean[each.name] for generation in generations)])
        axes.axhline(each.default, color="silver", linestyle=":")
        axes.set_title(each.name, fontsize="small")
        axes.set_ylim(each.low, each.high)
    with whole_file(path) as file:
        figure.savefig(file, format="png", dpi=100)
