"""A team of layered behaviours, after Team Daller. Numbers are metres on the Soccerbots table."""

from coach import Intent
from coach.strategies.reactive import Player, ReactiveTeam
from coach.strategies.subsumption.actions import keep_goal
from coach.strategies.subsumption.architecture import select
from coach.strategies.subsumption.behaviours import BEHAVIOURS
from coach.strategies.subsumption.perceptions import perceive


class Subsumption(ReactiveTeam):
    name = "subsumption"

    def __init__(self) -> None:
        self._unmarked: dict[int, bool] = {}  # each player's latch, and its only memory

    def decide(self, player: Player) -> Intent:
        if player.is_keeper:
            return keep_goal(player).named("Keeper")
        number = player.robot.id
        perceived = perceive(player, self._unmarked.get(number, False))
        behaviour = select(BEHAVIOURS, perceived)
        self._unmarked[number] = behaviour.latches
        return behaviour.act(player).named(behaviour.name)
