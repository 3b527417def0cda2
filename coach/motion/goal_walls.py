"""Finding the way round the side walls of the goals."""

from math import copysign

from coach.model.geometry import Vec
from coach.settings.field import Field

_ROOM = 0.04  # metres kept from the tip of a wall


def round_goal_walls(field: Field, radius: float, here: Vec, target: Vec) -> Vec:
    """The target itself, or the point to go to first if a goal's side is in the way."""
    line = field.half_length - radius / 2  # before this, a robot slides off a wall's tip
    if field.walled or (abs(here.x) < line and abs(target.x) < line):
        return target
    deep, other = (here, target) if abs(here.x) >= line else (target, here)
    end = copysign(1.0, deep.x)
    if other.x * end < line:  # only the part of the way that is among the walls matters
        other = deep.between(other, (end * line - deep.x) / (other.x - deep.x))
    post = field.goal_width / 2
    if all((deep.y - y) * (other.y - y) > 0 for y in (-post, post)):
        return target
    return Vec(end * (field.half_length - radius - _ROOM), deep.y)
