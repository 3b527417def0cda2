"""One measured figure."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float | None  # None if it cannot be measured here
    unit: str
    target: str = ""  # such as "at most 0.25"; without a value, what is lacking


def unmeasured(name: str, lacking: str) -> Figure:
    return Figure(name, None, "", f"needs {lacking}")
