"""What the ball runs into: robots and walls. Points are complex numbers, for speed."""

from cmath import rect
from collections.abc import Container, Mapping, Sequence
from math import copysign, sqrt
from typing import NamedTuple

from coach.settings import Settings
from coach.tracking.robot_filter import IDS
from coach.tracking.robots import TEAMS, Row

# The shares of the approach speed that a rebound keeps.
OFF_WALL = 0.6
OFF_HULL = 0.3
OFF_KICKER = 0.2
OFF_NET = 0.1
ALONG_WALL = 0.75  # and of the speed along a wall, which goes into spin
DEEPEST = 0.03  # a ball further inside something is above it, or the thing is not where we think

TOUCH = 0.012  # a ball this close to the kicker's face is on it
RELEASE = 0.022  # and stays so until it is this far

Motion = tuple[complex, complex]  # position and velocity


class Outline(NamedTuple):
    """How close the ball's centre can come to a robot's."""

    hull: float
    face: float
    half_kicker: float
    dribbler: bool


class Body(NamedTuple):
    slot: int
    position: complex
    velocity: complex
    facing: complex
    spin: float
    outline: Outline
    dribbling: bool

    def local(self, point: complex) -> complex:
        """A point as forward and left of the robot."""
        return (point - self.position) / self.facing

    def carry(self, grip: complex) -> Motion:
        """The motion of a point that is fixed to the robot."""
        arm = grip * self.facing
        return self.position + arm, self.velocity + 1j * self.spin * arm

    def on_kicker(self, point: complex, slack: float) -> bool:
        local, outline = self.local(point), self.outline
        return (
            -DEEPEST < local.real - outline.face < slack
            and abs(local.imag) < outline.half_kicker + slack - TOUCH
        )

    def rebound(self, start: complex, end: Motion, seconds: float) -> Motion | None:
        """Where a ball ends up if this robot, as it is after `seconds`, was in its way."""
        facing, outline = self.facing, self.outline
        first = (start + self.velocity * seconds - self.position) / facing
        path = (end[0] - self.position) / facing - first
        contact = _entry(first, path, outline)
        if contact is None:
            return None
        share, point, normal = contact
        relative = (end[1] - self.velocity) / facing
        if normal == 1 and abs(point.imag) < outline.half_kicker:
            if self.dribbling:
                return self.carry(point)
            kept = OFF_KICKER
        else:
            kept = OFF_HULL
        point += _reflect(path * (1 - share), normal, kept)
        relative = _reflect(relative, normal, kept)
        return self.position + point * facing, self.velocity + relative * facing


def _reflect(vector: complex, normal: complex, kept: float) -> complex:
    return vector - normal * (1 + kept) * min((vector / normal).real, 0.0)


def _entry(
    first: complex, path: complex, outline: Outline
) -> tuple[float, complex, complex] | None:
    """The share of a path, the point and the normal at which it enters a flat-fronted disc."""
    hull, face, _, _ = outline
    distance, last = abs(first), first + path
    if distance < hull and first.real < face:
        depth = min(hull - distance, face - first.real)
        normal = 1 + 0j if depth == face - first.real or not distance else first / distance
        leaving = (path / normal).real > depth
        return None if depth > DEEPEST or leaving else (0.0, first + normal * depth, normal)

    squared, along = abs(path) ** 2, (first * path.conjugate()).real
    discriminant = along * along - squared * (distance * distance - hull * hull)
    if discriminant <= 0 or min(first.real, last.real) >= face:
        return None
    enters, leaves = (-along - sqrt(discriminant)) / squared, (sqrt(discriminant) - along) / squared
    if first.real >= face and (share := (face - first.real) / path.real) >= enters:
        return (share, first + path * share, 1 + 0j) if share < leaves else None
    point = first + path * enters
    return (enters, point, point / hull) if 0 <= enters <= 1 and point.real <= face else None


class Obstacles:
    """The walls, the goals and the robots' outlines."""

    def __init__(self, settings: Settings) -> None:
        radius = self._radius = settings.ball.radius
        self._outlines = [
            Outline(each.radius + radius, each.front + radius, each.kicker_width / 2, each.dribbler)
            for each in (settings.team(team).robots for team in TEAMS)
        ]
        self._widest = max(outline.hull for outline in self._outlines)
        self._field: dict[str, float] = settings.field.model_dump()
        self.resize({})

    def resize(self, changes: Mapping[str, float]) -> None:
        field = self._field = {**self._field, **changes}
        self._line_x, self._line_y = field["length"] / 2, field["width"] / 2
        self._wall_x = self._line_x + field["margin"] - self._radius
        self._wall_y = self._line_y + field["margin"] - self._radius
        self._net_x = self._line_x + field["goal_depth"] - self._radius
        self._post_y = field["goal_width"] / 2
        self._clear_x = self._line_x - self._radius

    def in_field(self, point: complex) -> bool:
        return abs(point.real) < self._line_x and abs(point.imag) < self._line_y

    def near_wall(self, point: complex, reach: float) -> bool:
        return abs(point.real) > self._clear_x - reach or abs(point.imag) > self._wall_y - reach

    def bodies(
        self, rows: Sequence[Row], point: complex, reach: float, dribbling: Container[int] = ()
    ) -> list[Body]:
        """The robots that are within `reach` of touching a ball at `point`."""
        reach += self._widest
        x, y = point.real, point.imag
        return [
            Body(
                slot := int(row[0]),
                complex(row[1], row[2]),
                complex(row[4], row[5]),
                rect(1.0, row[3]),
                row[6],
                outline := self._outlines[slot // IDS],
                outline.dribbler and slot in dribbling,
            )
            for row in rows
            if -reach < row[1] - x < reach and -reach < row[2] - y < reach
        ]

    def rebound(
        self, start: complex, end: Motion, seconds: float, bodies: Sequence[Body]
    ) -> Motion | None:
        """Where a ball ends up instead, if something is in its way."""
        if len(bodies) > 1:
            bodies = sorted(bodies, key=lambda body: abs(body.position - start))
        for body in bodies:
            if rebound := body.rebound(start, end, seconds):
                return rebound
        return self._off_walls(start, end) if self.near_wall(end[0], 0.0) else None

    def _off_walls(self, start: complex, end: Motion) -> Motion | None:
        position, velocity = end
        wall_x, wall_y, kept = self._wall_x, self._wall_y, OFF_WALL
        beyond = abs(position.real) - self._clear_x
        if beyond > 0:
            run = abs(position.real - start.real)
            mouth = position + (start - position) * (beyond / run if run > beyond else 1.0)
            if abs(mouth.imag) < self._post_y and abs(start.real) < self._net_x + DEEPEST:
                wall_x, wall_y, kept = self._net_x, self._post_y - self._radius, OFF_NET
        x, vx = _off_wall(start.real, position.real, velocity.real, wall_x, kept)
        y, vy = _off_wall(start.imag, position.imag, velocity.imag, wall_y, kept)
        if x != position.real:
            return complex(x, y), complex(vx, vy * ALONG_WALL)
        return (complex(x, y), complex(vx * ALONG_WALL, vy)) if y != position.imag else None


def _off_wall(
    start: float, end: float, speed: float, wall: float, kept: float
) -> tuple[float, float]:
    if abs(end) <= wall or abs(start) > wall + DEEPEST or (end - start) * end <= 0:
        return end, speed
    return copysign(wall - kept * (abs(end) - wall), end), -kept * speed
