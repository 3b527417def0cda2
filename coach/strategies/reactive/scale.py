"""From distances on the Soccerbots table to distances on any field."""

from typing import NamedTuple

from coach import World


class Scale(NamedTuple):
    """Factors for the table's distances. All are 1 on the table itself."""

    length: float  # for places along the field, and for ranges
    width: float  # for places across it
    goal: float  # for places in the goal's mouth
    body: float  # for gaps between robots, and between a robot and the ball

    @staticmethod
    def of(world: World) -> "Scale":
        field, radius = world.field, world.limits.radius
        return Scale(
            field.length / 2.74, field.width / 1.525, field.goal_width / 0.5, radius / 0.06
        )
