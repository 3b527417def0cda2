"""The team that stands still."""

from coach.intent import Intents
from coach.motion.navigator import Navigator
from coach.motion.potential_field import PotentialField
from coach.settings import Settings
from coach.strategy import Strategy
from coach.world import World


class Idle(Strategy):
    name = "idle"

    def play(self, world: World) -> Intents:
        return {}

    def set_piece(self, world: World) -> Intents:
        return {}

    def navigator(self, settings: Settings) -> Navigator:
        return PotentialField(settings.classic.potential)  # the one with nothing to compile
