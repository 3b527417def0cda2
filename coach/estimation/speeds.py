"""Learns how fast one team's robots drive and accelerate."""

from collections import deque
from collections.abc import Mapping

from coach.model.estimates import Estimate
from coach.model.geometry import clamp

INTERVAL = 0.2  # seconds between looks; positions this far apart give speeds with little noise
_LOOKS = 10  # that make one sample: the most that any robot did in them
_FASTEST, _QUICKEST = 6.0, 12.0  # more is a robot that was carried, teleported or hit
_SAMPLES_TO_DOUBT = 12  # of robots in motion, after which they are no faster than they seem


class SpeedEstimator:
    def __init__(self) -> None:
        self._speeds: deque[float] = deque(maxlen=40)
        self._accelerations: deque[float] = deque(maxlen=40)
        self._positions: Mapping[int, complex] = {}
        self._velocities: dict[int, complex] = {}
        self._time = self._speed = self._acceleration = 0.0
        self._looks = 0

    def forget(self) -> None:
        self._positions = {}

    def look(self, time: float, positions: Mapping[int, complex]) -> bool:
        """Take the positions of the robots in sight. True if that gave a sample."""
        seconds, velocities = time - self._time, {}
        for slot in positions.keys() & self._positions.keys():
            velocity = (positions[slot] - self._positions[slot]) / seconds
            acceleration = abs(velocity - self._velocities.get(slot, velocity)) / seconds
            if abs(velocity) < _FASTEST and acceleration < _QUICKEST:
                velocities[slot] = velocity
                if slot in self._velocities:
                    self._speed = max(self._speed, abs(velocity))
                    self._acceleration = max(self._acceleration, acceleration)
        self._time, self._positions, self._velocities = time, positions, velocities
        self._looks += 1
        if self._looks < _LOOKS:
            return False
        moved = self._speed > 0.2
        if moved:
            self._speeds.append(self._speed)
            self._accelerations.append(self._acceleration)
        self._looks, self._speed, self._acceleration = 0, 0.0, 0.0
        return moved

    def speed(self, prior: Estimate) -> Estimate:
        return _top(self._speeds, prior, 0.9)

    def acceleration(self, prior: Estimate) -> Estimate:
        return _top(self._accelerations, prior, 0.7)  # collisions make the highest


def _top(samples: deque[float], prior: Estimate, share: float) -> Estimate:
    """A high quantile. A robot that has not yet hurried may still be fast, so it sinks slowly."""
    if len(samples) < 3:
        return prior
    seen = sorted(samples)[min(int(share * len(samples)), len(samples) - 2)]
    doubt = clamp(1 - len(samples) / _SAMPLES_TO_DOUBT, 0.0, 1.0)
    value = max(seen + doubt * max(prior.value - seen, 0.0), prior.value / 4)
    return Estimate(value, max(doubt * prior.spread, 0.08 * value), len(samples))
