"""Behaviour as data: rows that are tried in order, the first match winning."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

Situation = TypeVar("Situation")
Outcome = TypeVar("Outcome")


class Rule(NamedTuple, Generic[Situation, Outcome]):
    guard: Callable[[Situation], bool]
    outcome: Outcome
