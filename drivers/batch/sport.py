"""What the runner needs from football or the drone battle, and what it returns."""

from collections.abc import Mapping, Set
from typing import Any, NamedTuple, Protocol

from drivers.batch.turns import Turns

Result = dict[str, Any]  # whatever JSON can hold


class Job(NamedTuple):
    """One match. An entrant's seat is its place in `entrants`."""

    entrants: tuple[str, ...]
    seed: int

    def __str__(self) -> str:
        return f"{' v '.join(self.entrants)}, seed {self.seed}"


class Outcome(NamedTuple):
    job: Job
    result: Result
    forfeits: Mapping[int, str]  # why, by seat


class Unplayed(NamedTuple):
    """A match that failed through no entrant's fault."""

    job: Job
    reason: str


class Sport(Protocol):
    """Pickled to other processes and machines, so it names files by `files.portable` paths."""

    @property
    def code(self) -> tuple[str, ...]:
        """The folders of this program whose contents decide a result."""

    def rules(self) -> dict[str, Any]:
        """All settings that decide a result, as JSON."""

    def admit(self, entrant: str) -> object:
        """Load an entrant's class. Raises InputError if there is none."""

    def play(self, job: Job, turns: Turns, forfeited: Set[int]) -> Result:
        """Play the match without the forfeited seats, telling `turns` whose code is running."""
