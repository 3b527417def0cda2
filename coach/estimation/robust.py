"""Estimators that outliers cannot drag far. Each weighs samples against a prior."""

from collections import deque
from math import log, sqrt

import numpy as np
from numpy.typing import NDArray

from coach.model.estimates import Estimate
from coach.model.geometry import clamp

Floats = NDArray[np.float64]

_TAILS = 3.0  # degrees of freedom of the Student's t distribution that errors are taken to follow
_OUTLIER = 3.5  # standard deviations
_MEMORY = 40  # samples; older ones are forgotten, since carpets and batteries change


class RobustMean:
    """The mean of recent samples, held within bounds."""

    def __init__(self, low: float, high: float, precision: float) -> None:
        """No sample is taken to be more exact than `precision`."""
        self._bounds, self._precision = (low, high), precision
        self._samples: deque[tuple[float, float]] = deque(maxlen=_MEMORY)
        self._count = 0
        self._last: tuple[Estimate, Estimate] | None = None  # a prior, and its result

    def add(self, value: float, error: float) -> None:
        """Take a sample with its standard deviation, unless it is far out of bounds."""
        low, high = self._bounds
        error = sqrt(error * error + self._precision**2)
        if low - 2 * error < value < high + 2 * error:
            self._samples.append((value, error))
            self._count += 1
            self._last = None

    def estimate(self, prior: Estimate) -> Estimate:
        if not self._samples:
            return prior
        if not self._last or self._last[0] != prior:
            self._last = prior, self._fit([(prior.value, prior.spread), *self._samples])
        return self._last[1]

    def _fit(self, samples: list[tuple[float, float]]) -> Estimate:
        mean = _weighted_median(samples)
        for _ in range(2):
            total = shift = misfit = 0.0
            for value, error in samples:
                squared = ((value - mean) / error) ** 2
                weight = (_TAILS + 1) / (_TAILS + squared)
                total += weight / error**2
                shift += weight / error**2 * (value - mean)
                misfit += weight * squared
            mean += shift / total
        spread = sqrt(max(misfit / len(samples), 1.0) / total + (self._precision / 2) ** 2)
        return Estimate(clamp(mean, *self._bounds), spread, self._count)


def _weighted_median(samples: list[tuple[float, float]]) -> float:
    remaining = sum(1 / error for _, error in samples) / 2
    for value, error in sorted(samples):
        remaining -= 1 / error
        if remaining <= 0:
            return value
    return samples[0][0]


def robust_regression(
    rows: Floats, values: Floats, errors: Floats, prior: Floats
) -> tuple[Floats, Floats]:
    """The mean and covariance of x in rows @ x = values. Its prior is 0, with this covariance."""
    rows, values = rows / errors[:, None], values / errors
    # Outliers are first told by the prior, or a few early ones would set the standard.
    surprises = values**2 / (1 + np.einsum("ij,jk,ik->i", rows, prior, rows))
    information, weights = np.linalg.inv(prior), np.where(surprises < _OUTLIER**2, 1.0, 1e-4)
    for _ in range(4):
        weighted = rows.T * weights
        covariance = np.linalg.inv(information + weighted @ rows)
        mean = covariance @ (weighted @ values)
        weights = (_TAILS + 1) / (_TAILS + 1 + (values - rows @ mean) ** 2)
    return mean, covariance


class Threshold:
    """The load above which something fails, such as the speed of a ball that cannot be caught."""

    _SHARPNESS = 8.0  # failure sets in over about an eighth of the load
    _FLUKES = 0.08  # the share of failures that have another cause
    _MEMORY = 0.99  # of older evidence, kept at each sample

    def __init__(self, low: float, high: float) -> None:
        self._levels = np.linspace(log(low), log(high), 60)
        self._evidence = np.zeros(60)  # the log of each level's likelihood
        self._count = 0
        self._last: tuple[Estimate, Estimate] | None = None  # a prior, and its result

    def add(self, load: float, failed: bool) -> None:
        above = 1 / (1 + np.exp(self._SHARPNESS * (self._levels - log(load))))
        chance = self._FLUKES + (0.8 - self._FLUKES) * above
        self._evidence = self._MEMORY * self._evidence + np.log(chance if failed else 1 - chance)
        self._count += 1
        self._last = None

    def estimate(self, prior: Estimate) -> Estimate:
        if not self._count:
            return prior
        if not self._last or self._last[0] != prior:
            # Heavy tails, since a setting may be wrong many times over.
            distance = (self._levels - log(prior.value)) / (prior.spread / prior.value)
            chances = np.exp(self._evidence - self._evidence.max()) / (1 + distance**2)
            shares = (np.cumsum(chances) - chances / 2) / chances.sum()
            low, median, high = np.exp(np.interp((0.25, 0.5, 0.75), shares, self._levels)).tolist()
            self._last = prior, Estimate(median, (high - low) / 1.35, self._count)
        return self._last[1]
