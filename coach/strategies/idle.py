"""The team that stands still."""

from coach.model.intent import Intents
from coach.model.world import World
from coach.motion.potential_field import PotentialField
from coach.strategy import Strategy


class Idle(Strategy):
    name = "idle"
    navigator = PotentialField  # the one with nothing to compile

    def play(self, world: World) -> Intents:
        return {}

    def set_piece(self, world: World) -> Intents:
        return {}
