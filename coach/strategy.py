"""The class that every team derives from, built-in or a user's."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from coach import set_pieces
from coach.errors import CoachError, InputError
from coach.model.intent import Intents
from coach.model.world import World
from coach.motion.navigator import Navigator
from coach.motion.trajectories import Trajectories
from coach.settings import Settings, TeamSettings
from coach.settings.parameters import Parameters


class StrategyError(CoachError):
    """A strategy raised an error or returned something that is not intents."""


class Strategy(ABC):
    """Decides what each robot should do. Only `play` must be written."""

    name: str  # shown in views and results: the class's own name, unless it sets another
    parameters: Parameters = Parameters()  # the numbers that can be tuned

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls) and isinstance(getattr(cls, "name", ""), str):
            cls.name = cls.__name__

    @abstractmethod
    def play(self, world: World) -> Intents:
        """Called every tick of open play, of free kicks, and of our own kick-offs."""

    def set_piece(self, world: World) -> Intents:
        """Called instead while play is stopped, and for penalties and ball placement."""
        return set_pieces.line_up(world)

    def prepare(self, settings: Settings) -> None:  # noqa: B027
        """Called once before any robot moves: the place for slow set-up."""

    def navigator(self, settings: Settings) -> Navigator:
        """How robots find their way to their targets."""
        return Trajectories()

    def configure(self, settings: TeamSettings) -> None:
        """Take the parameters that its team's settings state. Called before `prepare`."""
        try:
            self.parameters = self.parameters.filled(self.values_in(settings))
        except InputError as error:
            raise InputError(f"[parameters.{self.name.lower()}]: {error}") from error

    def values_in(self, settings: TeamSettings) -> Mapping[str, float]:
        """The values that a team's settings have for this strategy's parameters."""
        return settings.parameters.get(self.name.lower(), {})

    def settings_for(self, values: Mapping[str, float]) -> dict[str, Any]:
        """The keys of a settings file that state such values."""
        return {"parameters": {self.name.lower(): values}}
