"""Points, directions and lines in the plane, in metres and radians."""

from __future__ import annotations

from math import atan2, cos, hypot, remainder, sin, tau
from typing import NamedTuple

# Calling tuple's constructor directly takes half the time of Vec(x, y).
_new = tuple.__new__


class Vec(NamedTuple):
    """A point or a direction. Supports `+`, `-`, and `*` and `/` by a number."""

    x: float
    y: float

    def __add__(self, other: Vec) -> Vec:  # type: ignore[override]
        return _new(Vec, (self[0] + other[0], self[1] + other[1]))

    def __sub__(self, other: Vec) -> Vec:
        return _new(Vec, (self[0] - other[0], self[1] - other[1]))

    def __mul__(self, factor: float) -> Vec:  # type: ignore[override]
        return _new(Vec, (self[0] * factor, self[1] * factor))

    def __rmul__(self, factor: float) -> Vec:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec:
        return _new(Vec, (self[0] / divisor, self[1] / divisor))

    def __neg__(self) -> Vec:
        return _new(Vec, (-self[0], -self[1]))

    @staticmethod
    def polar(angle: float, length: float = 1.0) -> Vec:
        return _new(Vec, (length * cos(angle), length * sin(angle)))

    @property
    def length(self) -> float:
        return hypot(self[0], self[1])

    @property
    def angle(self) -> float:
        return atan2(self[1], self[0])

    def dot(self, other: Vec) -> float:
        return self[0] * other[0] + self[1] * other[1]

    def cross(self, other: Vec) -> float:
        """Positive when `other` points to the left of this direction."""
        return self[0] * other[1] - self[1] * other[0]

    def distance(self, other: Vec) -> float:
        return hypot(other[0] - self[0], other[1] - self[1])

    def bearing(self, other: Vec) -> float:
        """The heading that faces `other` from here."""
        return atan2(other[1] - self[1], other[0] - self[0])

    def unit(self) -> Vec:
        """The same direction with length 1. Zero stays zero."""
        length = hypot(self[0], self[1])
        return _new(Vec, (self[0] / length, self[1] / length)) if length else self

    def capped(self, limit: float) -> Vec:
        """The same direction, no longer than `limit`."""
        length = hypot(self[0], self[1])
        return self if length <= limit else self * (limit / length)

    def left(self) -> Vec:
        """Turned a quarter turn anticlockwise."""
        return _new(Vec, (-self[1], self[0]))

    def rotated(self, angle: float) -> Vec:
        c, s = cos(angle), sin(angle)
        return _new(Vec, (self[0] * c - self[1] * s, self[0] * s + self[1] * c))

    def towards(self, other: Vec, distance: float) -> Vec:
        """The point `distance` from here in the direction of `other`; negative goes away."""
        dx, dy = other[0] - self[0], other[1] - self[1]
        length = hypot(dx, dy)
        if not length > 1e-12:
            return self
        return _new(Vec, (self[0] + dx * (distance / length), self[1] + dy * (distance / length)))

    def between(self, other: Vec, share: float = 0.5) -> Vec:
        """The point that lies `share` of the way to `other`."""
        x, y = self
        return _new(Vec, (x + (other[0] - x) * share, y + (other[1] - y) * share))


ZERO = Vec(0.0, 0.0)


def wrap(angle: float) -> float:
    """The same angle between -pi and pi."""
    return remainder(angle, tau)


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def nearest_on_segment(point: Vec, start: Vec, end: Vec) -> Vec:
    dx, dy = end[0] - start[0], end[1] - start[1]
    squared = dx * dx + dy * dy
    if squared == 0.0:
        return start
    share = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / squared
    return start.between(end, clamp(share, 0.0, 1.0))


def distance_to_segment(point: Vec, start: Vec, end: Vec) -> float:
    return point.distance(nearest_on_segment(point, start, end))
