"""Behaviour as data: rows that are tried in order, the first match winning."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

Situation = TypeVar("Situation")
Outcome = TypeVar("Outcome")


class Rule(NamedTuple, Generic[Situation, Outcome]):
    guard: Callable[[Situation], bool]
    outcome: Outcome


def first_match(rules: Iterable[Rule[Situation, Outcome]], situation: Situation) -> Outcome | None:
    for guard, outcome in rules:
        if guard(situation):
            return outcome
    return None
