"""Where the link's commands go."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from coach.commands import Commands
from coach.model.scene import Placement
from coach.teams import Team
from drivers.link.messages import LinkReport

LISTEN_EVERY = 0.004  # seconds between looks for replies


class Transmitter(ABC):
    """Made in the control process and opened in the link's. No method may block."""

    @abstractmethod
    def open(self, now: float, replaced: LinkReport | None = None) -> None:
        """Raises CoachError with the cause and the fix.

        `replaced` is the last report of the link that this one takes over from.
        """

    @abstractmethod
    def send(self, commands: Mapping[Team, Commands], now: float) -> None: ...

    @abstractmethod
    def report(self, now: float) -> LinkReport: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def poll(self, now: float) -> float:
        """Read replies, and do what else is due between ticks. Returns when to call it again."""

    def zeros_only(self) -> None:  # noqa: B027
        """Before `open`: from now on run no user's code, which may be what hung the link."""

    def place(self, placement: Placement) -> None:  # noqa: B027
        """Teleport the ball and robots. A radio ignores it."""
