"""The field's dimensions, and the questions that depend on nothing else."""

from functools import cached_property
from typing import Self

import pydantic

from coach.model.geometry import Vec, clamp
from coach.settings.section import Section


class Field(Section):
    """Centred on the origin. "Our" end is -x, as a strategy sees it."""

    length: float = pydantic.Field(ge=1, le=30)
    width: float = pydantic.Field(ge=0.8, le=20)
    goal_width: float = pydantic.Field(ge=0.1, le=5)
    goal_depth: float = pydantic.Field(ge=0.02, le=1)
    goal_height: float = pydantic.Field(default=0.16, ge=0.05, le=1)
    area_depth: float = pydantic.Field(ge=0, le=5)  # 0: the field has no areas
    area_width: float = pydantic.Field(ge=0, le=10)
    centre_radius: float = pydantic.Field(ge=0, le=3)
    margin: float = pydantic.Field(ge=0, le=3)  # from the lines to the walls; 0 is a walled field
    # From the goal lines to the walls. Unset, it is what vision announces, or else `margin`.
    end_margin: float | None = pydantic.Field(default=None, ge=0, le=3)
    # The strip along the wall behind a team's goal line, in which its robots are not counted.
    substitution_width: float = pydantic.Field(default=0.3, ge=0, le=3)
    corner_cut: float = pydantic.Field(default=0, ge=0, le=1)  # side of the walls' 45° corners

    @pydantic.model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if max(self.goal_width, self.area_width) > self.width:
            raise ValueError("goal_width and area_width must not exceed width")
        if self.area_depth >= self.length / 2:
            raise ValueError("area_depth must be under half of length")
        if self.end_margin is not None and (self.end_margin == 0) != self.walled:
            raise ValueError("margin and end_margin must both be 0, for a walled field, or neither")
        return self

    @cached_property
    def half_length(self) -> float:
        return self.length / 2

    @cached_property
    def half_width(self) -> float:
        return self.width / 2

    @cached_property
    def wall_x(self) -> float:
        """From the centre to the walls behind the goal lines."""
        return self.half_length + self.behind_goals

    @property
    def behind_goals(self) -> float:
        """From the goal lines to those walls."""
        return self.margin if self.end_margin is None else self.end_margin

    @cached_property
    def wall_y(self) -> float:
        """From the centre to the walls along the touch lines."""
        return self.half_width + self.margin

    @cached_property
    def our_goal(self) -> Vec:
        return Vec(-self.half_length, 0.0)

    @cached_property
    def their_goal(self) -> Vec:
        return Vec(self.half_length, 0.0)

    @property
    def walled(self) -> bool:
        return self.margin == 0

    def contains(self, point: Vec, slack: float = 0.0) -> bool:
        """Whether a point is within the lines, moved outwards by `slack`."""
        return abs(point.x) <= self.half_length + slack and abs(point.y) <= self.half_width + slack

    def in_area(self, point: Vec, slack: float = 0.0) -> bool:
        """Whether a point is in either area, grown by `slack`, or behind one."""
        return (
            self.area_depth > 0
            and abs(point.x) > self.half_length - self.area_depth - slack
            and abs(point.y) < self.area_width / 2 + slack
        )

    def inside(self, point: Vec, inset: float = 0.0) -> Vec:
        """The nearest point that is at least `inset` within the lines."""
        x, y = self.half_length - inset, self.half_width - inset
        if -x <= point.x <= x and -y <= point.y <= y:
            return point
        return Vec(clamp(point.x, -x, x), clamp(point.y, -y, y))

    def inside_walls(self, point: Vec, inset: float = 0.0) -> Vec:
        """The nearest point that is at least `inset` from the outer walls."""
        x, y = self.wall_x - inset, self.wall_y - inset
        return Vec(clamp(point.x, -x, x), clamp(point.y, -y, y))

    def outside_areas(self, point: Vec, slack: float = 0.0) -> Vec:
        """The nearest point that is `slack` clear of the front or a side of the areas."""
        if not self.in_area(point, slack):
            return point
        front = self.half_length - self.area_depth - slack
        side = self.area_width / 2 + slack
        if abs(point.x) - front <= side - abs(point.y) or side > self.half_width:
            return Vec(front if point.x > 0 else -front, point.y)
        return Vec(point.x, side if point.y > 0 else -side)
