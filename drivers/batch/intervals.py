"""95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)
_STUDENT = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}  # where the series is poor


def share_interval(successes: float, trials: int) -> Interval:
    """Wilson's interval, which stays honest at 0% and 100%."""
    if not trials:
        return (0.0, 1.0)
    centre = successes + _Z**2 / 2
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    scale = trials + _Z**2
    return (max((centre - spread) / scale, 0.0), min((centre + spread) / scale, 1.0))


def mean_interval(values: Sequence[float]) -> Interval | None:
    """Student's interval, which needs two values."""
    if len(values) < 2:
        return None
    spread = _student(len(values) - 1) * stdev(values) / sqrt(len(values))
    return (fmean(values) - spread, fmean(values) + spread)


def _student(freedom: int) -> float:
    """The 97.5% point of the t distribution, by the Cornish-Fisher series."""
    first = (_Z**3 + _Z) / 4
    second = (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    third = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    return _STUDENT.get(freedom, _Z + first / freedom + second / freedom**2 + third / freedom**3)
