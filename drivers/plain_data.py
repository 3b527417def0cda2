"""The coach's values as data that JSON can hold."""

from collections.abc import Mapping, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from coach.model.geometry import Vec

DECIMALS = 4
LARGEST = 1e6  # stands for infinity and NaN, which JSON lacks


def plain(value: Any, exact: bool = False) -> Any:
    """Records become objects, but a `Vec` becomes [x, y]. Numbers are rounded unless `exact`."""
    if isinstance(value, float):
        if exact:
            return float(value)
        return round(float(value), DECIMALS) if abs(value) < LARGEST else LARGEST
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, tuple | list):
        items = [plain(item, exact) for item in value]
        names = None if isinstance(value, Vec) else getattr(value, "_fields", None)
        return dict(zip(names, items, strict=True)) if names else items
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(item, exact) for key, item in value.items()}
    if isinstance(value, Set):
        return sorted((plain(item, exact) for item in value), key=str)
    if isinstance(value, Enum):
        return plain(value.value, exact)
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name), exact) for field in fields(value)}
    if hasattr(value, "model_dump"):  # settings, which are never rounded
        return value.model_dump(mode="json")
    return plain(value.tolist(), exact) if hasattr(value, "tolist") else str(value)
