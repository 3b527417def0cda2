"""A robot's omniwheels, and the speeds at which they must turn."""

from functools import cached_property
from itertools import combinations
from math import cos, inf, radians, sin, tau

from pydantic import Field, field_validator

from coach.commands import Command
from coach.settings.section import Section

_CLOSEST = radians(10)  # between two wheels


class Wheels(Section):
    """A wheel turns forwards when it drives the robot anticlockwise, as seen from above."""

    # Where each stands, anticlockwise from the kicker.
    angles: tuple[float, ...] = Field(
        default=tuple(map(radians, (60, 135, 225, 300))), min_length=3, max_length=4
    )
    radius: float = Field(default=0.027, ge=0.005, le=0.1)
    distance: float = Field(default=0.08, ge=0.02, le=0.2)  # from the robot's centre
    top_speed: float = Field(default=0, ge=0, le=2000)  # rad/s; 0 is no limit

    @field_validator("angles")
    @classmethod
    def _in_radians_and_apart(cls, angles: tuple[float, ...]) -> tuple[float, ...]:
        if any(abs(angle) > tau for angle in angles):
            raise ValueError("angles are in radians: 60 degrees is 1.047")
        if any(cos(a - b) > cos(_CLOSEST) for a, b in combinations(angles, 2)):
            raise ValueError("two wheels stand in the same place")
        return angles

    @property
    def max_speed(self) -> float:
        """The m/s that the robot reaches in every direction, while it does not turn."""
        return self.top_speed * self.radius or inf

    @property
    def max_turn_rate(self) -> float:
        return self.max_speed / self.distance

    def speeds(self, command: Command) -> tuple[float, ...]:
        """Each wheel's rad/s, in the order of `angles`. At the limit all slow down together."""
        return self._unlimited(command.scaled(self.share(command)))

    def share(self, command: Command) -> float:
        """How much of a command's three speeds the wheels can deliver, from 0 to 1."""
        if not self.top_speed:
            return 1.0
        return self.top_speed / max(self.top_speed, *map(abs, self._unlimited(command)))

    def _unlimited(self, command: Command) -> tuple[float, ...]:
        around = command.turn * self.distance
        return tuple(
            (command.left * c - command.forward * s + around) / self.radius for c, s in self._axes
        )

    @cached_property
    def _axes(self) -> tuple[tuple[float, float], ...]:
        return tuple((cos(angle), sin(angle)) for angle in self.angles)
