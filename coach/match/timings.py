"""Percentiles of durations, in memory that does not grow with the match."""

from collections import Counter
from math import exp, log
from typing import NamedTuple

_BINS_PER_E = 200  # so a percentile is within 0.5%


class Milliseconds(NamedTuple):
    p50: float
    p99: float
    max: float


class Timings:
    def __init__(self) -> None:
        self._bins: Counter[int] = Counter()
        self._longest = 0.0

    def add(self, seconds: float) -> None:
        self._bins[round(log(seconds + 1e-9) * _BINS_PER_E)] += 1
        if seconds > self._longest:
            self._longest = seconds

    def percentile(self, share: float) -> float:
        """In seconds; 0 if nothing was timed."""
        left = share * self._bins.total()
        for index, count in sorted(self._bins.items()):
            left -= count
            if left <= 0:
                return min(exp(index / _BINS_PER_E), self._longest)
        return 0.0

    def summary(self) -> Milliseconds:
        seconds = self.percentile(0.5), self.percentile(0.99), self._longest
        return Milliseconds(*(value * 1000 for value in seconds))
