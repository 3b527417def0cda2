"""The team that stands still."""

from coach.model.intent import Intents
from coach.model.world import World
from coach.motion.navigator import Navigator
from coach.motion.potential_field import PotentialField
from coach.settings import Settings
from coach.strategy import Strategy


class Idle(Strategy):
    name = "idle"

    def play(self, world: World) -> Intents:
        return {}

    def set_piece(self, world: World) -> Intents:
        return {}

    def navigator(self, settings: Settings) -> Navigator:
        return PotentialField(settings.classic.potential)  # the one with nothing to compile
