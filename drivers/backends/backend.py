"""What a match needs from a place to play."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from coach.commands import Commands
from coach.match.observation import Observation
from coach.model.detections import Geometry
from coach.model.scene import Placement
from coach.settings import Settings
from coach.teams import Team


class Backend(ABC):
    settings: Settings  # as they hold here: within the codecs, and on grSim's own field
    real: bool = False  # people's hands may be near the robots, and nothing can be teleported
    own_pace: bool = False  # its cameras' clock may run slow or pause, as grSim's does
    geometry: Geometry | None = None  # the newest that was announced

    def wait_until_ready(self) -> None:  # noqa: B027
        """Before the first tick: wait for what has been starting since the back end was made."""

    @abstractmethod
    def clock(self) -> float:
        """The time now, as observations give it."""

    @abstractmethod
    def observe(self) -> Observation:
        """Wait for the next round of cameras."""

    @abstractmethod
    def send(self, commands: Mapping[Team, Commands], now: float, halted: bool) -> None:
        """`now` is that of the observation that the commands answer."""

    @abstractmethod
    def place(self, placement: Placement) -> None:
        """Teleport the ball and robots."""
