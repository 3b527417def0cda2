"""Who won, drew and lost, for any sport in which the highest score wins."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from drivers.batch.intervals import Interval, share_interval
from drivers.batch.sport import Outcome

Scores = Callable[[Outcome], Sequence[float]]  # by seat


@dataclass
class Standing:
    name: str
    won: int = 0
    drawn: int = 0
    lost: int = 0
    forfeited: int = 0  # these count as lost too
    appearances: list[tuple[Outcome, int]] = field(default_factory=list)  # each with its seat

    def add(self, outcome: Outcome, seat: int, scores: Scores) -> None:
        self.appearances.append((outcome, seat))
        standing = {
            n: score for n, score in enumerate(scores(outcome)) if n not in outcome.forfeits
        }
        best = max(standing.values(), default=0)
        leaders = [n for n, score in standing.items() if score == best]
        self.forfeited += seat in outcome.forfeits
        if seat not in leaders:
            self.lost += 1
        elif len(leaders) == 1:
            self.won += 1
        else:
            self.drawn += 1

    @property
    def played(self) -> int:
        return len(self.appearances)

    @property
    def win_rate(self) -> float:
        return self.won / max(self.played, 1)

    @property
    def win_interval(self) -> Interval:
        return share_interval(self.won, self.played)

    def as_json(self) -> dict[str, Any]:
        keys = ("name", "played", "won", "drawn", "lost", "forfeited", "win_rate", "win_interval")
        return {key: getattr(self, key) for key in keys}


def standings(names: Iterable[str], outcomes: Iterable[Outcome], scores: Scores) -> list[Standing]:
    """A standing for each name, in the order given."""
    table = {name: Standing(name) for name in names}
    for outcome in outcomes:
        for seat, name in enumerate(outcome.job.entrants):
            table[name].add(outcome, seat, scores)
    return list(table.values())


def mean(values: Sequence[float]) -> float:
    return fmean(values) if values else 0.0
