"""A Kalman filter for a value and its rate, which learns how noisy its measurements are.

A point in the plane is a complex number. Both axes are equally uncertain, so three numbers make
the covariance. The ball calls these functions as they are; the robots' kernels compile them.
"""

from math import exp, sqrt
from typing import Protocol

TREND_GAIN = 0.4
TREND_VARIANCE = TREND_GAIN / (2 - TREND_GAIN)  # of the trend when the misses are only noise
TREND_SPAN = 0.035  # seconds that an unexpected acceleration takes to show
TREND_LIMIT = 4.0
TREND_WEIGHT = 0.15
ACCELERATION_GAIN = 0.2
ACCELERATION_SPAN = 0.15  # seconds that an observed acceleration is expected to last
NOISE_STEP = 1.03
LEAST_NOISE = 0.0003**2


class Filter(Protocol):
    value: complex
    rate: complex
    acceleration: complex  # as lately observed; `coast` lets it fade
    value_variance: float
    covariance: float
    rate_variance: float
    noise: float  # a measurement's variance
    trend: complex  # the recent misses' mean, in standard deviations


def restart(state: Filter, value: complex, rate: complex, rate_variance: float) -> None:
    state.value = value
    state.rate = rate
    state.value_variance = state.noise
    state.covariance = 0.0
    state.rate_variance = rate_variance
    state.acceleration = state.trend = 0j


def coast(state: Filter, seconds: float) -> None:
    """Move on, with an acceleration that fades."""
    left = exp(-seconds / ACCELERATION_SPAN)
    change = state.acceleration * ACCELERATION_SPAN * (1 - left)
    state.value += (state.rate + change / 2) * seconds
    state.rate += change
    state.acceleration *= left


def spread(state: Filter, seconds: float, process_noise: float) -> None:
    """Grow the covariance over `seconds`. The rate's variance gains `process_noise` a second."""
    added = process_noise * seconds
    state.value_variance += seconds * (
        2 * state.covariance + seconds * (state.rate_variance + added / 3)
    )
    state.covariance += seconds * (state.rate_variance + added / 2)
    state.rate_variance += added


def surprise(state: Filter, miss: complex) -> float:
    """The square of a miss, in standard deviations."""
    return (miss.real * miss.real + miss.imag * miss.imag) / (state.value_variance + state.noise)


def correct(state: Filter, miss: complex, axes: int) -> tuple[float, float]:
    """Take in a measurement that lies `miss` from the value. Returns the two gains."""
    variance = state.value_variance + state.noise
    scaled = miss / sqrt(variance)

    # Half of all misses should exceed the median. Kicks and collisions barely move this.
    median = 1.177 if axes == 2 else 0.674
    step = NOISE_STEP if abs(scaled) > median else 1 / NOISE_STEP
    state.noise = max(state.noise * step, LEAST_NOISE)

    # Misses that keep to one side mean a manoeuvre: trust the past less.
    state.trend += TREND_GAIN * (scaled - state.trend)
    excess = abs(state.trend) ** 2 / (TREND_VARIANCE * axes) - TREND_LIMIT
    if excess > 0:
        added = TREND_WEIGHT * min(excess, 30.0) * variance
        state.value_variance += added
        state.covariance += added / TREND_SPAN
        state.rate_variance += added / TREND_SPAN**2

    variance = state.value_variance + state.noise
    value_gain, rate_gain = state.value_variance / variance, state.covariance / variance
    state.value += value_gain * miss
    state.rate += rate_gain * miss
    state.acceleration += ACCELERATION_GAIN * min(rate_gain, 30.0) ** 2 / 2 * miss
    state.rate_variance -= rate_gain * state.covariance
    state.covariance *= 1 - value_gain
    state.value_variance *= 1 - value_gain
    return value_gain, rate_gain
