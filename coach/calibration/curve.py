"""Fitting the kick curve P = a * sqrt(d - d0)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pydantic import ValidationError

from coach.errors import InputError
from coach.settings.robots import KickCurve

FEWEST_POWERS = 3
_SHORTEST = 0.3  # metres; shorter kicks are measured no better than this one
_STRAY = 6.0  # times the median miss
_LEAST_STRAY = 0.1  # the share of its distance by which any kick may miss
_ROUNDS = 20


class Kick(NamedTuple):
    robot: int | None
    power: float
    distance: float  # metres from the robot's centre to where the ball stops
    extrapolated: bool = False


class CurveFit(NamedTuple):
    curve: KickCurve
    kicks: list[Kick]
    strays: list[Kick]  # left out, as misfires and balls that hit something

    @property
    def scatter(self) -> float:
        """The root mean square of the misses, each as a share of its distance."""
        shares = [miss(self.curve, kick) / max(kick.distance, _SHORTEST) for kick in self.kicks]
        return float(np.sqrt(np.mean(np.square(shares))))


def reach(curve: KickCurve, power: float) -> float:
    """Metres from the robot's centre to where a kick stops the ball."""
    return ((power / curve.a) ** 2 + curve.d0) / 1000


def miss(curve: KickCurve, kick: Kick) -> float:
    return kick.distance - reach(curve, kick.power)


def fit_curve(kicks: Sequence[Kick]) -> CurveFit:
    """Fit distance as a straight line in P squared, leaving out strays.

    Misses count as shares of the distance, or the longest kicks would decide the short passes.
    """
    powers = np.array([kick.power for kick in kicks])
    distances = np.array([kick.distance for kick in kicks])
    if (count := len(set(powers.tolist()))) < FEWEST_POWERS:
        raise InputError(f"a fit needs kicks at {FEWEST_POWERS} powers or more; there are {count}")
    terms = np.column_stack([powers**2, np.ones(len(kicks))])

    def fitted(weights: np.ndarray) -> np.ndarray:
        return np.asarray(np.linalg.lstsq(terms * weights[:, None], distances * weights)[0])

    line = np.array([np.median(distances / np.maximum(powers**2, 1e-6)), 0.0])
    for _ in range(_ROUNDS):  # towards the least absolute misses, which strays cannot pull
        sizes = np.maximum(terms @ line, _SHORTEST)
        shares = np.abs(distances - terms @ line) / sizes
        line = fitted(1 / sizes / np.sqrt(shares + 1e-3))
    kept = shares <= max(_STRAY * float(np.median(shares)), _LEAST_STRAY)
    slope, offset = fitted(kept / sizes).tolist()
    if slope <= 1e-9:
        raise InputError("the ball goes no further for more power, so no curve fits these kicks")
    a, d0 = (1000 * slope) ** -0.5, 1000 * offset
    try:
        curve = KickCurve(a=float(f"{a:.5g}"), d0=round(d0, 1))
    except ValidationError as error:
        raise InputError(
            f"the kicks give a = {a:.3g} and d0 = {d0:.0f} mm, which no kicker has. "
            "Are the powers in m/s, and the distances in the unit that their heading names?"
        ) from error
    return CurveFit(
        curve,
        [kick for kick, keep in zip(kicks, kept, strict=True) if keep],
        [kick for kick, keep in zip(kicks, kept, strict=True) if not keep],
    )
