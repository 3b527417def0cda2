"""Where the link's commands go."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from math import inf

from coach.commands import Commands
from coach.model.scene import Placement
from coach.teams import Team
from drivers.link.messages import LinkReport


class Transmitter(ABC):
    """Made in the control process and opened in the link's. No method may block."""

    @abstractmethod
    def open(self) -> None:
        """Raises CoachError with the cause and the fix."""

    @abstractmethod
    def send(self, commands: Mapping[Team, Commands], now: float) -> None: ...

    @abstractmethod
    def report(self, now: float) -> LinkReport: ...

    @abstractmethod
    def close(self) -> None: ...

    def poll(self, now: float) -> float:
        """Do any work that is due between ticks. Returns when to call it again."""
        return inf

    def place(self, placement: Placement) -> None:  # noqa: B027
        """Teleport the ball and robots. A radio ignores it."""
