"""A strategy in which each robot decides its own move."""

from abc import abstractmethod

from coach import Intent, Intents, Strategy, World
from coach.motion.potential_field import PotentialField
from coach.strategies.reactive.player import Player, Scale


class ReactiveTeam(Strategy):
    navigator = PotentialField

    @abstractmethod
    def decide(self, player: Player) -> Intent:
        """One player's move for this tick."""

    def play(self, world: World) -> Intents:
        scale, keeper = Scale.of(world), _keeper_id(world)
        outfield = [robot for robot in world.ours if robot.id != keeper]
        intents = {}
        for robot in world.ours:
            player = Player(world.of(robot), robot, scale, outfield)
            if player.must_clear:
                intents[robot.id] = player.clear().named("Keeper")
            else:
                intents[robot.id] = self.decide(player)
        return intents


def _keeper_id(world: World) -> int | None:
    """The referee's keeper, or else the lowest id. A robot on its own plays outfield."""
    if len(world.ours) < 2:
        return None
    return world.ours[0].id if world.keeper_id is None else world.keeper_id
