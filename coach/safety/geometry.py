"""Whether vision and the settings mean the same field."""

from coach.model.detections import Geometry
from coach.settings.field import Field

_TOLERANCE = 0.05  # metres; lines are measured from either edge
_SIZES = ("length", "width", "goal_width", "area_depth", "area_width")
_LEAGUE_END_MARGIN = 0.6  # the most room behind a goal line that the rule book gives


def disagreement(field: Field, geometry: Geometry) -> str:
    """What differs, or nothing. More room outside the lines than the settings say is no fault."""
    announced = geometry.field
    ours = field.model_dump() | {"end_margin": field.wall_x - field.half_length}
    keys = [key for key in _SIZES if abs(announced.get(key, ours[key]) - ours[key]) > _TOLERANCE]
    walls = ("margin", "end_margin")
    keys += [key for key in walls if announced.get(key, ours[key]) < ours[key] - _TOLERANCE]
    if not keys:
        return ""
    sizes = ", ".join(f"{key} {announced[key]:g} m, not {ours[key]:g}" for key in keys)
    return f"vision's field differs from the settings ({sizes}): correct one, or use --config"


def usable_field(stated: Field, in_use: Field, geometry: Geometry, halted: bool) -> Field:
    """The field of the settings, with the room that vision announces behind the goal lines.

    League fields differ there. The settings must leave `end_margin` open and agree with vision in
    all else. A wall comes nearer at once, but moves out only in a halt and as far as the league's.
    """
    room = geometry.field.get("end_margin", 0.0)
    if stated.end_margin is not None or stated.walled or disagreement(stated, geometry):
        return stated
    if not stated.margin + _TOLERANCE < room <= _LEAGUE_END_MARGIN:
        return stated
    if halted or stated.half_length + room < in_use.wall_x:
        return Field(**stated.model_dump() | {"end_margin": room})
    return in_use
