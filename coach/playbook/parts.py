"""The parts in which strategies built on the playbook differ."""

from collections.abc import Sequence
from typing import Protocol

from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.playbook.plans import Chase, Pass, Plan, Post, Shot
from coach.playbook.situation import Situation


class Tactics(Protocol):
    """What the roles' orders ask of the strategy."""

    @property
    def on_the_move(self) -> bool: ...

    def first_touch(self, situation: Situation, robot: Robot, point: Vec) -> Shot | Vec | None: ...

    def keeper(self, situation: Situation, robot: Robot) -> Intent: ...


class Attack(Protocol):
    on_the_move: bool  # whether kicks are taken without stopping first

    def choose(self, situation: Situation, carrier: Robot) -> Plan:
        """Shoot, pass or carry. `situation.plan` still holds the last tick's choice."""

    def pass_to(self, situation: Situation, carrier: Robot, mate: Robot) -> Pass | None:
        """The best pass to one teammate, if there is any."""

    def support(self, situation: Situation, robots: Sequence[Robot]) -> dict[int, Vec]:
        """Where each supporter should go."""

    def first_touch(self, situation: Situation, robot: Robot, point: Vec) -> Shot | Vec | None:
        """For a ball met at a point: a shot to take at once, a point to face, or face the ball."""


class Defence(Protocol):
    def chase(self, situation: Situation, robots: Sequence[Robot]) -> Chase | None:
        """Which robot goes for a ball that we do not have. `situation.chase` is the last choice."""

    def posts(self, situation: Situation, robots: Sequence[Robot]) -> dict[int, Post]:
        """Who keeps and defends where. The robots left out support the attack."""
