"""A stretch of play that can be looked at in any order."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from coach.errors import CoachError
from coach.settings import Settings
from coach.snapshot import Snapshot
from drivers.match.match import Match
from drivers.replay.index import Goal
from drivers.views.graphs import Graph

Progress = Callable[[float], None]  # takes the share that is done; may raise to give up


class NotExactError(CoachError):
    """Says why a moment cannot be played again exactly."""


class Timeline(ABC):
    """Positions are in seconds. The shown moment is `snapshot`, at `position`."""

    title: str
    settings: Settings  # for playing on from a scene
    seed: int
    snapshot: Snapshot
    position: float
    reading = False  # more of its file is still to be read

    @property
    @abstractmethod
    def span(self) -> tuple[float, float]:
        """The first and the last position."""

    @property
    @abstractmethod
    def goals(self) -> Sequence[Goal]: ...

    @abstractmethod
    def seek(self, position: float) -> None:
        """Show the last moment at or before a position."""

    @abstractmethod
    def step(self, forwards: bool) -> None: ...

    @abstractmethod
    def graphs(self) -> tuple[Graph, ...]: ...

    @abstractmethod
    def exact_copy(self, progress: Progress) -> Match:
        """A match in the very state of the shown moment, or else `NotExactError`."""

    def work(self) -> None:  # noqa: B027
        """Do a little of what has to be done in the background."""

    def warnings(self) -> Sequence[str]:
        """What to show beside the notices of any moment."""
        return ()
