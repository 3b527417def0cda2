"""What the ball runs into: robots and walls. Points are complex numbers, for speed."""

from cmath import rect
from collections.abc import Mapping, Sequence
from math import copysign

from coach.model.body import DEEPEST, IDS, TEAMS, Body, Motion, Outline
from coach.settings import Settings
from coach.settings.ball import BallSettings
from coach.tracking.robots import Row

OFF_NET = 0.1  # the share of its speed with which a ball comes back from inside a goal


class Obstacles:
    """The walls, the goals and the robots' outlines."""

    def __init__(self, settings: Settings) -> None:
        radius = self._radius = settings.ball.radius
        self.model: BallSettings = settings.ball
        self._outlines = [
            Outline(each.radius + radius, each.front + radius, each.kicker_width / 2, each.dribbler)
            for each in (settings.team(team).robots.of(n) for team in TEAMS for n in range(IDS))
        ]
        self._widest = max(outline.hull for outline in self._outlines)
        self._field: dict[str, float] = settings.field.model_dump(exclude_none=True)
        self.resize({})

    def resize(self, changes: Mapping[str, float]) -> None:
        field = self._field = {**self._field, **changes}
        self._line_x, self._line_y = field["length"] / 2, field["width"] / 2
        self._wall_x = self._line_x + field.get("end_margin", field["margin"]) - self._radius
        self._wall_y = self._line_y + field["margin"] - self._radius
        self._net_x = self._line_x + field["goal_depth"] - self._radius
        self._post_y = field["goal_width"] / 2
        self._clear_x = self._line_x - self._radius

    def in_field(self, point: complex) -> bool:
        return abs(point.real) < self._line_x and abs(point.imag) < self._line_y

    def near_wall(self, point: complex, reach: float) -> bool:
        return abs(point.real) > self._clear_x - reach or abs(point.imag) > self._wall_y - reach

    def gap(self, point: complex, bodies: Sequence[Body]) -> float:
        """How far a ball is from touching anything. All near a goal counts as touching."""
        x, y = abs(point.real), abs(point.imag)
        gap = min(
            self._wall_x - x, self._wall_y - y, max(self._clear_x - x, y - self._post_y - 0.05)
        )
        for body in bodies:
            gap = min(gap, body.gap(point))
        return gap

    def bodies(
        self, rows: Sequence[Row], point: complex, reach: float, catches: Mapping[int, float] = {}
    ) -> list[Body]:
        """The robots within `reach` of touching a ball at `point`. `catches` is by slot."""
        reach += self._widest
        x, y = point.real, point.imag
        return [
            Body(
                slot := int(row[0]),
                complex(row[1], row[2]),
                complex(row[4], row[5]),
                rect(1.0, row[3]),
                row[6],
                self._outlines[slot],
                catches.get(slot, 0.0),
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
            if rebound := body.rebound(start, end, seconds, self.model.robot_bounce):
                return rebound
        return self._off_walls(start, end) if self.near_wall(end[0], 0.0) else None

    def _off_walls(self, start: complex, end: Motion) -> Motion | None:
        position, velocity = end
        wall_x, wall_y, kept = self._wall_x, self._wall_y, self.model.wall_bounce
        along = self.model.roll_ratio  # the rest of the speed along a wall goes into spin
        beyond = abs(position.real) - self._clear_x
        if beyond > 0:
            run = abs(position.real - start.real)
            mouth = position + (start - position) * (beyond / run if run > beyond else 1.0)
            if abs(mouth.imag) < self._post_y and abs(start.real) < self._net_x + DEEPEST:
                wall_x, wall_y, kept = self._net_x, self._post_y - self._radius, OFF_NET
        x, vx = _off_wall(start.real, position.real, velocity.real, wall_x, kept)
        y, vy = _off_wall(start.imag, position.imag, velocity.imag, wall_y, kept)
        if x != position.real:
            return complex(x, y), complex(vx, vy * along)
        return (complex(x, y), complex(vx * along, vy)) if y != position.imag else None


def _off_wall(
    start: float, end: float, speed: float, wall: float, kept: float
) -> tuple[float, float]:
    if abs(end) <= wall or abs(start) > wall + DEEPEST or (end - start) * end <= 0:
        return end, speed
    return copysign(wall - kept * (abs(end) - wall), end), -kept * speed
