"""A bot that is a table of rules."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from coach.rule_table import Rule, first_match
from tools.drones.bot import Bot
from tools.drones.grid import Action
from tools.drones.percept import Percept

Behaviour = Callable[[Any], Action | None]


def always(_: Bot) -> bool:
    return True


class PriorityTree(Bot):
    """The first rule whose guard holds chooses the behaviour, whose name becomes the state."""

    RULES: ClassVar[Sequence[Rule[Any, Behaviour]]]
    previous_state = ""

    def decide(self, percept: Percept) -> Action | None:
        behaviour = first_match(self.RULES, self)
        assert behaviour, "the last rule must always hold"
        self.previous_state, self.state = self.state, behaviour.__name__.replace("_", " ")
        return behaviour(self)

    def pick_up(self) -> Action:
        return Action.PICK_UP

    def attack(self) -> Action:
        return Action.SHOOT
