"""Whether vision and the settings mean the same field."""

from coach.model.detections import Geometry
from coach.settings.field import Field

_TOLERANCE = 0.05  # metres; lines are measured from either edge
_SIZES = ("length", "width", "goal_width", "area_depth", "area_width")


def disagreement(field: Field, geometry: Geometry) -> str:
    """What differs, or nothing. More room outside the lines than the settings say is no fault."""
    announced = geometry.field
    keys = [
        key
        for key in _SIZES
        if abs(announced.get(key, getattr(field, key)) - getattr(field, key)) > _TOLERANCE
    ]
    if announced.get("margin", field.margin) < field.margin - _TOLERANCE:
        keys.append("margin")
    if not keys:
        return ""
    sizes = ", ".join(f"{key} {announced[key]:g} m, not {getattr(field, key):g}" for key in keys)
    return f"vision's field differs from the settings ({sizes}): correct one, or use --config"
