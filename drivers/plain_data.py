"""The coach's named tuples as data that JSON can hold."""

from typing import Any

from coach.model.geometry import Vec

DECIMALS = 4
LARGEST = 1e6  # stands for infinity and NaN, which JSON lacks


def plain(value: Any) -> Any:
    """Named tuples become objects, but a `Vec` becomes [x, y]."""
    if isinstance(value, float):
        return _number(value)
    if isinstance(value, Vec):
        return [_number(value[0]), _number(value[1])]
    if value is None or isinstance(value, str | int):
        return value
    if names := getattr(value, "_fields", None):
        return {name: plain(item) for name, item in zip(names, value, strict=True)}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return plain(value.tolist()) if hasattr(value, "tolist") else str(value)


def _number(value: float) -> float:
    return round(float(value), DECIMALS) if abs(value) < LARGEST else LARGEST
