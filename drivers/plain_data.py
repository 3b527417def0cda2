"""The coach's values as data that JSON can hold."""

from collections.abc import Mapping, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from coach.model.geometry import Vec

_STEPS = 1e4  # four decimals; `round` with digits takes three times as long
_AS_THEY_ARE = frozenset({str, int, bool, type(None)})
LARGEST = 1e6  # stands for infinity and NaN, which JSON lacks


def plain(value: Any, exact: bool = False) -> Any:
    """Records become objects, but a `Vec` becomes [x, y]. Numbers are rounded unless `exact`."""
    if isinstance(value, float):
        if exact:
            return float(value)
        return round(value * _STEPS) / _STEPS if abs(value) < LARGEST else LARGEST
    if isinstance(value, Vec):
        return [plain(value[0], exact), plain(value[1], exact)]
    if isinstance(value, (tuple, list)):
        items = [item if type(item) in _AS_THEY_ARE else plain(item, exact) for item in value]
        names = getattr(value, "_fields", None)
        return dict(zip(names, items, strict=True)) if names else items
    if value is None or isinstance(value, (str, int)):
        return value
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
