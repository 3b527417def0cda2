"""CMA-ES over a strategy's parameters, and a check of its result on fresh seeds."""

from collections.abc import Iterator, Sequence
from math import ceil
from statistics import fmean
from typing import NamedTuple

import numpy as np
from cmaes import CMA
from numpy.typing import NDArray

from coach.settings.parameters import Described
from drivers.batch.intervals import Interval, mean_interval
from drivers.tuning.trials import Trials, Values

CHECK_SEEDS = 10_000_000  # above the first seed, where no generation reaches
_AVERAGED = 0.25  # the last share of generations whose means make the result, since each is noisy


class Generation(NamedTuple):
    margins: list[float]  # of each candidate, in goals a minute
    mean: dict[str, float]  # the centre of the next generation


class Gain(NamedTuple):
    """Goal difference a minute against the pool, on seeds that the search never saw."""

    before: float
    after: float
    interval: Interval  # 95%, of after less before
    matches: int  # for each of the two

    @property
    def shown(self) -> bool:
        return self.interval[0] > 0


def search(
    trials: Trials,
    parameters: Sequence[Described],
    generations: int,
    population: int,
    matches: int,
    spread: float,
    seed: int,
) -> Iterator[Generation]:
    """The same arguments ask for the same matches, so saved results resume a search."""
    low, high, start = np.array([(p.low, p.high, p.value) for p in parameters]).T

    def values(shares: NDArray[np.float64]) -> dict[str, float]:
        found = zip(parameters, (low + shares * (high - low)).tolist(), strict=False)
        return {p.name: min(max(float(f"{value:.4g}"), p.low), p.high) for p, value in found}

    # CMA-ES needs two dimensions, so a lone parameter is given one that changes nothing.
    mean = np.resize((start - low) / (high - low), max(len(parameters), 2))
    # Candidates beyond a bound are played at it. Drawing them again would pull all to the middle.
    bounds = np.tile([-2 * spread, 1 + 2 * spread], (len(mean), 1))
    optimiser = CMA(mean, spread, bounds, seed=seed, population_size=population)
    for number in range(generations):
        candidates = [optimiser.ask() for _ in range(population)]
        seeds = range(seed + number * matches, seed + (number + 1) * matches)
        label = f"Generation {number + 1} of {generations}"
        played = trials.play([values(each) for each in candidates], seeds, label)
        losses = [-fmean(margin.merit for margin in own) for own in played]
        optimiser.tell(list(zip(candidates, losses, strict=True)))
        margins = [fmean(margin.goals for margin in own) for own in played]
        yield Generation(margins, values(optimiser.mean))


def result_of(generations: Sequence[Generation]) -> dict[str, float]:
    means = [generation.mean for generation in generations[-ceil(_AVERAGED * len(generations)) :]]
    return {name: float(f"{fmean(mean[name] for mean in means):.4g}") for name in means[0]}


def check(trials: Trials, before: Values, after: Values, matches: int, seed: int) -> Gain:
    seeds = range(seed + CHECK_SEEDS, seed + CHECK_SEEDS + matches)
    played = trials.play([before, after], seeds, "Checking on fresh seeds")
    old, new = ([margin.goals for margin in own] for own in played)
    interval = mean_interval([second - first for first, second in zip(old, new, strict=True)])
    assert interval is not None
    return Gain(fmean(old), fmean(new), interval, matches)
