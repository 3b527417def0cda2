"""Fitting the ball model to kicked balls, and telling where each would have stopped."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.settings.ball import BallSettings

Floats = NDArray[np.float64]

FEWEST_SIGHTINGS = 6
MODEL_KEYS = ("slide_deceleration", "roll_deceleration", "roll_ratio")
_BOUNDS = np.log([(0.5, 0.02, 0.3), (50.0, 5.0, 1.0)])
_PRIOR = 0.005  # metres of misfit that weigh as much as a factor e away from the old model
_ROUNDS = 40
_NUDGE = 1e-6
_LAST_SIGHTINGS = 5


class Roll(NamedTuple):
    """A ball from its kick until it rested, or until something was about to stop it."""

    robot: int | None
    power: float
    times: Sequence[float]
    travel: Sequence[float]  # metres from where it was kicked


class RollFit(NamedTuple):
    ball: BallSettings
    seen: list[float]  # how far each ball was seen to go
    unseen: list[float]  # how much further it would have gone
    misfit: float  # of the median sighting, in metres


def fit_rolls(rolls: Sequence[Roll], old: BallSettings) -> RollFit:
    """Fit one ball model, and each roll's kick speed and time, by Gauss-Newton from `old`."""
    owner = np.repeat(np.arange(len(rolls)), [len(roll.times) for roll in rolls])
    times = np.concatenate([np.subtract(roll.times, roll.times[0]) for roll in rolls])
    travel = np.concatenate([roll.travel for roll in rolls])
    model = prior = np.log([getattr(old, key) for key in MODEL_KEYS])
    speed = np.log([_first_speed(roll) / old.roll_ratio for roll in rolls])
    lead = np.array([roll.travel[0] for roll in rolls]) / np.exp(speed)

    def share(column: Floats, basis: Floats) -> Floats:
        """For each roll, how much of `basis` is in `column`."""
        return np.bincount(owner, column * basis) / (np.bincount(owner, basis * basis) + 1e-12)

    def without(column: Floats, *bases: Floats) -> Floats:
        for basis in bases:
            column = column - basis * share(column, basis)[owner]
        return column

    for _ in range(_ROUNDS):
        ages, speeds = times + lead[owner], speed[owner]
        path = _path(ages, speeds, model)
        miss = travel - path
        weight = 1 / np.hypot(1, miss / (4 * np.median(np.abs(miss)) + 1e-4))  # against strays
        by_speed, by_lead, *by_model = (
            (nudged - path) * weight / _NUDGE
            for nudged in (
                _path(ages, speeds + _NUDGE, model),
                _path(ages + _NUDGE, speeds, model),
                *(_path(ages, speeds, model + step) for step in np.eye(3) * _NUDGE),
            )
        )
        miss *= weight
        by_lead_alone = without(by_lead, by_speed)
        slopes = np.array([without(column, by_speed, by_lead_alone) for column in by_model])
        step = np.linalg.solve(
            slopes @ slopes.T + _PRIOR**2 * np.eye(3), slopes @ miss + _PRIOR**2 * (prior - model)
        )
        step = np.clip(model + step * 0.2 / max(np.abs(step).max(), 0.2), *_BOUNDS) - model
        miss -= step @ np.array(by_model)
        lead_step = np.clip(share(miss, by_lead_alone), -0.02, 0.02)
        speed += np.clip(share(miss - by_lead * lead_step[owner], by_speed), -0.3, 0.3)
        lead, model = lead + lead_step, model + step

    path = _path(times + lead[owner], speed[owner], model)
    ends = np.cumsum(np.bincount(owner))
    seen = [path[n - 1] + np.median((travel - path)[n - _LAST_SIGHTINGS : n]) for n in ends]
    unseen = _path(np.full(len(rolls), np.inf), speed, model) - path[ends - 1]
    ball = old.model_copy(update=dict(zip(MODEL_KEYS, np.exp(model).tolist(), strict=True)))
    misfit = float(np.median(np.abs(travel - path)))
    return RollFit(ball, list(map(float, seen)), unseen.tolist(), misfit)


def _path(ages: Floats, log_speeds: Floats, log_model: Floats) -> Floats:
    """How far balls have slid and then rolled, `ages` seconds after their kicks."""
    speeds, (slide, roll, ratio) = np.exp(log_speeds), np.exp(log_model)
    sliding = np.minimum(ages, speeds * (1 - ratio) / slide)
    rolling = np.clip(ages - sliding, 0, speeds * ratio / roll)
    slid = (speeds - slide * sliding / 2) * sliding
    path: Floats = slid + (speeds * ratio - roll * rolling / 2) * rolling
    return path


def _first_speed(roll: Roll) -> float:
    index = len(roll.times) // 3
    elapsed = max(roll.times[index] - roll.times[0], 0.01)
    return max((roll.travel[index] - roll.travel[0]) / elapsed, 0.1)
