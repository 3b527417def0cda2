"""The class that every bot derives from, built-in or a user's."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from coach.drones.grid import Action, Cell
from coach.drones.knowledge import Knowledge
from coach.drones.percept import Percept
from coach.drones.settings import DroneSettings

__all__ = ["Action", "Bot", "Percept"]


class Bot(ABC):
    """Derive from this and write `decide`. Each match makes a new instance."""

    percept: Percept  # the latest

    def __init__(self, settings: DroneSettings, random: Random) -> None:
        self.settings, self.random = settings, random
        self.knowledge = Knowledge(settings)
        self.last_action: Action | None = None
        self.state = ""  # shown in the view

    @abstractmethod
    def decide(self, percept: Percept) -> Action | None:
        """This tick's action, or None to idle. `knowledge` already includes the percept."""

    def path(self) -> Sequence[Cell]:
        """Where it means to go, for the view."""
        return ()

    def step(self, percept: Percept) -> Action | None:
        self.percept = percept
        self.knowledge.learn(percept, self.last_action)
        action = self.last_action = self.decide(percept)
        if action is not None and not isinstance(action, Action):
            name = type(self).__name__
            raise TypeError(f"{name}.decide must return an Action or None, not {action!r:.60}")
        return action
