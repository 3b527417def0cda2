"""Fits the path of a ball to the sightings of one run.

A path is linear in all its unknowns but one: when the slide ends, or when the chip lands. So each
fit tries many values of that one, solves for the rest, and averages the results by likelihood.
"""

from collections.abc import Mapping, Sequence
from math import inf, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.estimation.robust import Floats
from coach.estimation.runs import Sighting
from coach.model.ball_model import GRAVITY
from coach.model.estimates import Estimate

CameraPositions = Mapping[int, tuple[float, float, float]]  # x, y and height

_SLIDE_TIMES = np.geomspace(0.012, 1.6, 56)[:, None]
_FLIGHT_TIMES = np.geomspace(0.12, 1.5, 36)
_BOUNCES = np.linspace(0.25, 0.85, 21)
_MOST_SIGHTINGS = 48
_WORST_FIT = 3.0  # mean squared miss, in standard deviations
_SEAM = 0.01  # how far two cameras are expected to disagree
_AIMING_TIME = 0.25  # a path's direction is that of its first part


class Path(NamedTuple):
    """Sightings as arrays."""

    ages: Floats  # seconds since the ball was launched
    spots: NDArray[np.complex128]
    cameras: NDArray[np.int64]
    noise: float  # of one coordinate

    @staticmethod
    def of(sightings: Sequence[Sighting], launched: float, noise: float) -> "Path":
        early, late = sightings[: _MOST_SIGHTINGS // 2], sightings[_MOST_SIGHTINGS // 2 :]
        chosen = [*early, *late[:: 1 + 2 * len(late) // _MOST_SIGHTINGS]]
        ages = np.array([each.time - launched for each in chosen])
        spots, cameras = [each.spot for each in chosen], [each.camera for each in chosen]
        return Path(ages, np.array(spots), np.array(cameras), noise)

    def until(self, age: float) -> "Path":
        end = max(int(np.searchsorted(self.ages, age)), 4)
        return Path(self.ages[:end], self.spots[:end], self.cameras[:end], self.noise)


class Roll(NamedTuple):
    direction: complex
    speed: Estimate  # at the launch
    slide: Estimate
    roll: Estimate
    ratio: Estimate


class Chip(NamedTuple):
    velocity: complex  # its mean over the first hop
    climb: Estimate  # at the launch
    bounce: Estimate | None
    first_hop_ratio: Estimate | None


def fit_roll(path: Path, slide: Estimate, roll: Estimate, ratio: Estimate) -> Roll | None:
    """A ball that slides and then rolls, given priors. None if it did something else."""
    early = path.until(_AIMING_TIME)
    direction = complex((early.ages - early.ages.mean()) @ early.spots)
    direction /= abs(direction) or 1.0
    travel, ages = np.abs(path.spots - path.spots[0] + 0.1 * direction), path.ages
    rough_speed = max((travel[len(early.ages) - 1] - travel[0]) / (early.ages[-1] - ages[0]), 0.2)

    # The unknowns: start, seam, speed, and the two decelerations. Four rows state the priors.
    count, slid = len(ages), np.minimum(ages, _SLIDE_TIMES)
    rows = np.zeros((len(_SLIDE_TIMES), count + 4, 5))
    rows[:, :count, 0], rows[:, :count, 1] = 1.0, path.cameras != path.cameras[0]
    rows[:, :count, 2] = ages
    rows[:, :count, 3], rows[:, :count, 4] = slid * (slid / 2 - ages), -((ages - slid) ** 2) / 2
    rows[:, count, 1] = rows[:, count + 1, 3] = rows[:, count + 2, 4] = 1.0
    rows[:, -1, 2], rows[:, -1, 3] = ratio.value - 1, _SLIDE_TIMES[:, 0]
    values = np.concatenate([travel, (0.0, slide.value, roll.value, 0.0)])
    priors = _SEAM, slide.spread, roll.spread, ratio.spread * rough_speed
    errors = np.concatenate([np.full(count, path.noise), priors])
    fit = _Fits(rows / errors[:, None], values / errors)
    if fit.least_cost > _WORST_FIT * count + 6:
        return None
    speeds, slides = np.maximum(fit.means[:, 2], 0.01), fit.means[:, 3]
    per_slide = _SLIDE_TIMES[:, 0] / speeds
    ratios = fit.average(1 - slides * per_slide, fit.variances[:, 3] * per_slide**2)
    return Roll(direction, fit.unknown(2), fit.unknown(3), fit.unknown(4), ratios)


def fit_chip(path: Path, cameras: CameraPositions, bounce: float) -> Chip | None:
    """A ball that left the carpet at age 0. None if it did not fly and bounce freely."""
    if not all(camera in cameras for camera in path.cameras.tolist()):
        return None
    rough = _fit_hops(path, cameras, _FLIGHT_TIMES, bounce).average(_FLIGHT_TIMES)
    first_hop = path.until(1.3 * rough.value)
    times = rough.value + np.linspace(-2, 2, 17) * max(rough.spread, 0.05 * rough.value)
    times = np.maximum(times, 0.05)
    fit = _fit_hops(first_hop, cameras, times, bounce)
    flight = fit.average(times, (times[1] - times[0]) ** 2 / 12)
    if fit.least_cost > 2 * _WORST_FIT * len(first_hop.ages) or flight.spread > 0.1 * flight.value:
        return None
    launch, drag = fit.weights @ fit.means[:, 2], fit.weights @ fit.means[:, 3]
    velocity = complex(launch + drag * flight.value / 2)
    climb = Estimate(flight.value * GRAVITY / 2, flight.spread * GRAVITY / 2)
    if path.ages[-1] < flight.value * (1 + bounce) + 0.1 or abs(velocity) < 0.5:
        return Chip(velocity, climb, None, None)

    two_hops = path.until(flight.value * (1 + 1.5 * bounce) + 0.1)
    fit = _fit_hops(two_hops, cameras, flight.value, _BOUNCES)
    if fit.least_cost > 2 * _WORST_FIT * len(two_hops.ages):
        return Chip(velocity, climb, None, None)
    second_hops = (fit.means[:, 4] + fit.means[:, 5] * flight.value * _BOUNCES / 2) / velocity
    kept = fit.average(second_hops.real, fit.variances[:, 4] / abs(velocity) ** 2)
    return Chip(velocity, climb, fit.average(_BOUNCES), kept)


def _fit_hops(
    path: Path, cameras: CameraPositions, flights: Floats | float, bounces: Floats | float
) -> "_Fits":
    """A fit for each length of the first hop, or for each share of it that the next ones keep."""
    flight, bounce = (each[:, None] for each in np.broadcast_arrays(flights, bounces))
    ages, count = path.ages, len(path.ages)
    heights, start, seconds = np.zeros((len(flight), count)), 0.0 * flight, flight
    for _ in range(3):
        heights += GRAVITY / 2 * np.maximum((ages - start) * (start + seconds - ages), 0.0)
        start, seconds = start + seconds, seconds * bounce
    x, y, above = np.array([cameras[camera] for camera in path.cameras.tolist()]).T
    stretch = above / np.maximum(above - heights, 0.3)  # of the way from the camera to the ball

    # The unknowns, each a complex number: start, seam, then velocity and drag before and after
    # the first bounce. Four rows state the priors.
    before, after = np.minimum(ages, flight), np.maximum(ages - flight, 0.0)
    rows = np.zeros((len(flight), count + 4, 6))
    rows[:, :count, 0], rows[:, :count, 1] = 1.0, path.cameras != path.cameras[0]
    rows[:, :count, 2], rows[:, :count, 3] = before, before**2 / 2
    rows[:, :count, 4], rows[:, :count, 5] = after, after**2 / 2
    rows[:, :count] *= (stretch / path.noise)[:, :, None]
    rows[:, count:, 1], rows[:, count:, 3:] = (1 / _SEAM, 0, 0, 0), np.eye(4, 3, -1) / (0.3, 5, 1)
    values = np.zeros((len(flight), count + 4), complex)
    values[:, :count] = (path.spots + (x + 1j * y) * (stretch - 1)) / path.noise
    return _Fits(rows, values)


class _Fits:
    """Least squares for each of several sets of equations, whose errors are all 1."""

    def __init__(self, rows: Floats, values: NDArray[Any]) -> None:
        across = rows.transpose(0, 2, 1)
        inverses = np.linalg.inv(across @ rows + 1e-9 * np.eye(rows.shape[2]))
        means = inverses @ (across @ values[..., None])
        costs = np.square(np.abs((rows @ means)[..., 0] - values)).sum(axis=1)
        self.least_cost = float(costs.min())
        self.means, self.variances = means[..., 0], np.einsum("gii->gi", inverses)
        # A set that pins its unknowns down less is likelier, at the same cost.
        weights = np.exp((self.least_cost - costs) / 2) * np.sqrt(np.linalg.det(inverses))
        self.weights: Floats = weights / weights.sum()

    def average(self, values: Floats, variances: Floats | float = 0.0) -> Estimate:
        mean = float(self.weights @ values)
        return Estimate(mean, sqrt(abs(self.weights @ (variances + (values - mean) ** 2))))

    def unknown(self, index: int) -> Estimate:
        return self.average(self.means[:, index], self.variances[:, index])


def without_prior(result: Estimate, prior: Estimate) -> tuple[float, float]:
    """What a fit's sightings alone say: a value and its error, infinite if they say little."""
    own, known = 1 / max(result.spread, 1e-6) ** 2, 1 / prior.spread**2
    if own < 1.2 * known:
        return result.value, inf
    return (result.value * own - prior.value * known) / (own - known), 1 / sqrt(own - known)
