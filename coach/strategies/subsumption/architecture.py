"""Choosing one behaviour by activation, inhibition and watch."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from coach import Intent
from coach.strategies.reactive import Player
from coach.strategies.subsumption.perceptions import Perception


class Watch(NamedTuple):
    when: Perception
    hand_over_to: str


class Behaviour(NamedTuple):
    name: str
    act: Callable[[Player], Intent]
    needs: frozenset[Perception]  # it is active when all of these hold
    inhibits: tuple[str, ...]  # what it switches off while active
    watch: Watch
    latches: bool = False  # running it sets UNMARKED


def select(behaviours: Sequence[Behaviour], perceived: set[Perception]) -> Behaviour:
    """The active behaviour that nothing inhibits, or the one that its watch hands over to."""
    active = [behaviour for behaviour in behaviours if behaviour.needs <= perceived]
    inhibited = {name for behaviour in active for name in behaviour.inhibits}
    (running,) = (behaviour for behaviour in active if behaviour.name not in inhibited)
    name = running.watch.hand_over_to if running.watch.when in perceived else running.name
    return next(behaviour for behaviour in behaviours if behaviour.name == name)
