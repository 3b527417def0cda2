"""A bot that is a table of rules."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from coach.drones.bot import Bot
from coach.drones.grid import Action
from coach.drones.percept import Percept
from coach.playbook.rule_table import Rule

Behaviour = Callable[[Any], Action | None]


def always(_: Bot) -> bool:
    return True


class PriorityTree(Bot):
    """The first rule whose guard holds chooses the behaviour, whose name becomes the state."""

    RULES: ClassVar[Sequence[Rule[Any, Behaviour]]]  # the last must always hold
    previous_state = ""

    def decide(self, percept: Percept) -> Action | None:
        behaviour = next(rule.outcome for rule in self.RULES if rule.guard(self))
        self.previous_state, self.state = self.state, behaviour.__name__.replace("_", " ")
        return behaviour(self)

    def pick_up(self) -> Action:
        return Action.PICK_UP

    def attack(self) -> Action:
        return Action.SHOOT
