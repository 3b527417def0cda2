"""A robot as the ball meets it. Points are complex numbers, for speed."""

from math import sqrt
from typing import NamedTuple

from coach.teams import Team

# The tracker keeps each robot in a slot: its id, plus IDS for yellow.
IDS = 16
TEAMS = (Team.BLUE, Team.YELLOW)
FIRST_SLOT = {team: index * IDS for index, team in enumerate(TEAMS)}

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
    catches: float  # the fastest ball that it would catch now; 0 with its dribbler off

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

    def gap(self, point: complex) -> float:
        """How far a ball at `point` is from touching the robot."""
        local, outline = self.local(point), self.outline
        return max(abs(local) - outline.hull, local.real - outline.face)

    def rebound(self, start: complex, end: Motion, seconds: float, kept: float) -> Motion | None:
        """Where a ball ends up if this robot, as it is after `seconds`, was in its way.

        It comes off the hull with the share `kept` of its speed, and off a dribbler with less.
        """
        facing, outline = self.facing, self.outline
        first = (start + self.velocity * seconds - self.position) / facing
        path = (end[0] - self.position) / facing - first
        contact = _entry(first, path, outline)
        if contact is None:
            return None
        share, point, normal = contact
        relative = (end[1] - self.velocity) / facing
        if normal == 1 and abs(point.imag) < outline.half_kicker and outline.dribbler:
            if self.catches > max(-relative.real, 0.0):
                return self.carry(point)
            kept *= 1.0 if self.catches else 0.6  # an idle dribbler is still soft
        point += _reflect(path * (1 - share), normal, kept)
        relative = _reflect(relative, normal, kept)
        return self.position + point * facing, self.velocity + relative * facing


def _reflect(vector: complex, normal: complex, kept: float) -> complex:
    return vector - normal * (1 + kept) * min((vector / normal).real, 0.0)


def _entry(
    first: complex, path: complex, outline: Outline
) -> tuple[float, complex, complex] | None:
    """The share of a path, the point and the normal at which it enters a flat-fronted disc."""
    hull, face = outline.hull, outline.face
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
