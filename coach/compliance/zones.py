"""Places where a robot may not go, and how to keep it out of them."""

from collections.abc import Iterator
from itertools import product
from math import copysign, hypot, inf
from typing import NamedTuple

from coach.compliance.braking import brake_first
from coach.model.geometry import Vec, clamp, nearest_on_segment
from coach.motion.barrier import brake_before
from coach.settings.field import Field

_CORNER_ROOM = 0.04
_TARGET_ROOM = 0.005
_STEPS_ROUND = (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6)  # of 30 degrees


class Box(NamedTuple):
    """A goal area, grown by a robot's radius and reaching far behind the goal line."""

    x_min: float
    x_max: float
    half_width: float

    @property
    def front(self) -> float:
        return self.x_min if self.x_min + self.x_max > 0 else self.x_max

    def clearance(self, point: Vec) -> tuple[Vec, float]:
        """The way out of the box, and the distance to it: negative inside."""
        front = self.front
        outwards = -1.0 if front == self.x_min else 1.0
        dx, dy = (point.x - front) * outwards, abs(point.y) - self.half_width
        if dx > 0 and dy > 0:
            gap = hypot(dx, dy)
            return Vec(outwards * dx / gap, copysign(dy / gap, point.y)), gap
        return (Vec(outwards, 0.0), dx) if dx > dy else (Vec(0.0, copysign(1.0, point.y)), dy)

    def corner_on_the_way(self, start: Vec, end: Vec) -> Vec | None:
        """The corner to pass first, if the straight way goes through the box."""
        x_min, x_max, half_width = self.x_min, self.x_max, self.half_width
        if max(start.x, end.x) <= x_min or min(start.x, end.x) >= x_max:
            return None
        front = self.front
        outwards = -1.0 if front == x_min else 1.0
        beside, other = (start, end) if (start.x - front) * outwards < 0 else (end, start)
        if (other.x - front) * outwards > 0:
            other = beside.between(other, (front - beside.x) / (other.x - beside.x))
        side = copysign(1.0, beside.y)
        if beside.y * side < half_width - _CORNER_ROOM or other.y * side > half_width - 0.01:
            return None
        return Vec(front + outwards * _CORNER_ROOM, side * (half_width + _CORNER_ROOM))


class Capsule(NamedTuple):
    """The points within `radius` of a segment, such as that from the ball to its spot."""

    start: Vec
    end: Vec
    radius: float

    def clearance(self, point: Vec) -> tuple[Vec, float]:
        offset = point - nearest_on_segment(point, self.start, self.end)
        length = offset.length
        if length > 1e-6:
            return offset / length, length - self.radius
        along = self.end - self.start if self.end != self.start else Vec(0.0, 1.0)
        return along.unit().left(), -self.radius


class Zones(NamedTuple):
    """What the rules forbid one robot during one tick."""

    areas: tuple[Box, ...]
    ball: Capsule | None = None
    speed: float = inf
    refuge: Vec | None = None  # where a robot that is too near the ball must go first

    def legal_target(self, target: Vec, field: Field, inset: float) -> Vec:
        """The nearest point on the field that is in no zone."""
        target = self._off_areas(field.inside(target, inset))
        if self.ball is None or self.ball.clearance(target)[1] >= 0:
            return target
        return next(self.exits(target, field, inset), target)

    def exits(self, start: Vec, field: Field, inset: float) -> Iterator[Vec]:
        """Legal points at the edge of the ball's zone: straight out from `start`, then round it."""
        assert self.ball is not None
        outwards, _ = self.ball.clearance(start)
        nearest = nearest_on_segment(start, self.ball.start, self.ball.end)
        # In a corner both sides may be shut, and the way out is further along the zone.
        further = nearest.towards(self.ball.start.between(self.ball.end), self.ball.radius)
        for centre, step in product((nearest, further), _STEPS_ROUND):
            point = centre + outwards.rotated(step * 0.52) * (self.ball.radius + 2 * _TARGET_ROOM)
            point = self._off_areas(field.inside(point, inset))
            if self.ball.clearance(point)[1] >= 0:
                yield point

    def _off_areas(self, point: Vec) -> Vec:
        x, y = point
        for box in self.areas:
            if box.x_min < x < box.x_max and abs(y) < box.half_width:
                outwards, gap = box.clearance(point)
                return point + outwards * (_TARGET_ROOM - gap)
        return point

    def way_round(self, start: Vec, end: Vec) -> Vec:
        """Where to head first, so as to reach `end` without crossing an area."""
        for box in self.areas:
            corner = box.corner_on_the_way(start, end)
            if corner is not None:
                return corner
        return end

    def restrain(
        self, position: Vec, velocity: Vec, moving: Vec | None, acceleration: float
    ) -> Vec:
        """The velocity, changed as little as keeps the robot out, or takes it out.

        Given how the robot is `moving`, braking comes before steering.
        """
        areas, ball, speed = self.areas, self.ball, self.speed
        if speed < inf:
            velocity = velocity.capped(speed)
        if ball is not None:
            outwards, gap = ball.clearance(position)
            allowed = brake_before(velocity, outwards, gap, acceleration)
            if allowed is not velocity:  # what was held back goes into passing round
                tangent = outwards.left()
                held = clamp(-velocity.dot(outwards), 0.0, (allowed - velocity).length)
                velocity = allowed + tangent * copysign(0.7 * held, velocity.dot(tangent))
            if moving is not None:
                velocity = brake_first(velocity, moving, outwards, gap, acceleration)
        (x, y), (vx, vy) = position, velocity
        reach = max(vx * vx + vy * vy, moving.dot(moving) if moving else 0.0) / acceleration + 0.1
        for box in areas:
            if box.x_min - reach < x < box.x_max + reach and abs(y) < box.half_width + reach:
                outwards, gap = box.clearance(position)
                if moving is None:
                    velocity = brake_before(velocity, outwards, gap, acceleration)
                elif gap < reach:
                    velocity = brake_first(velocity, moving, outwards, gap, acceleration)
        return velocity.capped(speed) if speed < inf else velocity
