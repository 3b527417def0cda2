"""A tournament's figures: overall, and for each pairing by side."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from coach.errors import InputError
from coach.teams import Team
from drivers.batch.intervals import Interval, mean_interval
from drivers.batch.results import read_results
from drivers.batch.sport import Outcome
from drivers.batch.standings import Standing, mean, standings
from drivers.tournament.round_robin import RoundRobin

STATISTICS = ("possession", "shots", "passes", "saves", "fouls", "stalls")


def goals(outcome: Outcome) -> Sequence[int]:
    """A forfeit decides the match, and adds no goals."""
    return outcome.result.get("goals", (0, 0))  # type: ignore[no-any-return]


class Record(NamedTuple):
    """One strategy's figures over some matches."""

    standing: Standing
    goals_for: int
    goals_against: int
    margin: float  # mean goal difference
    margin_interval: Interval | None
    per_match: dict[str, float]

    @classmethod
    def of(cls, standing: Standing) -> "Record":
        played = [(end.result, seat) for end, seat in standing.appearances if not end.forfeits]
        scored = [result["goals"][seat] for result, seat in played]
        conceded = [result["goals"][1 - seat] for result, seat in played]
        margins = [ours - theirs for ours, theirs in zip(scored, conceded, strict=True)]
        means = {key: mean([result[key][seat] for result, seat in played]) for key in STATISTICS}
        return cls(
            standing, sum(scored), sum(conceded), mean(margins), mean_interval(margins), means
        )

    @property
    def points(self) -> int:
        return 3 * self.standing.won + self.standing.drawn

    def as_json(self) -> dict[str, Any]:
        figures = {key: value for key, value in self._asdict().items() if key != "standing"}
        return {**self.standing.as_json(), "points": self.points, **figures}


class Pairing(NamedTuple):
    """A pairing as the first-named strategy saw it."""

    opponent: str
    both: Record
    sides: dict[Team, Record]

    def as_json(self) -> dict[str, Any]:
        sides = {f"as_{team}": record.as_json() for team, record in self.sides.items()}
        return {"opponent": self.opponent, **self.both.as_json(), **sides}


class Report:
    def __init__(self, plan: RoundRobin | None, outcomes: list[Outcome]) -> None:
        """Without the plan, the entrants are those who played, and the commands are empty."""
        jobs = [outcome.job for outcome in outcomes]
        entrants = plan.entrants if plan else dict.fromkeys(n for job in jobs for n in job.entrants)
        self.outcomes = outcomes
        self.commands = plan.commands(jobs) if plan else [""] * len(jobs)
        self.standings = sorted(
            map(Record.of, standings(entrants, outcomes, goals)),
            key=lambda row: (-row.points, row.goals_against - row.goals_for, -row.goals_for),
        )
        self._by_teams: dict[tuple[str, ...], list[Outcome]] = {}
        for outcome in outcomes:
            self._by_teams.setdefault(outcome.job.entrants, []).append(outcome)
        names, place = list(entrants), {name: number for number, name in enumerate(entrants)}
        met = sorted({tuple(sorted(place[name] for name in pair)) for pair in self._by_teams})
        self.pairings = [self._pairing(names[first], names[second]) for first, second in met]

    @classmethod
    def of_file(cls, path: Path) -> Self:
        """The report on a football tournament's saved results."""
        conditions, outcomes = read_results(path)
        if "duration" not in conditions:
            raise InputError(f"{path} holds no results of football")
        return cls(None, sorted(outcomes, key=lambda outcome: outcome.job.seed))

    def as_json(self) -> dict[str, Any]:
        return {
            "standings": [record.as_json() for record in self.standings],
            "pairings": [pairing.as_json() for pairing in self.pairings],
            "matches": list(map(_match_json, self.outcomes, self.commands)),
        }

    def _pairing(self, name: str, opponent: str) -> Pairing:
        def record(outcomes: list[Outcome]) -> Record:
            return Record.of(standings((name, opponent), outcomes, goals)[0])

        blue = self._by_teams.get((name, opponent), [])
        yellow = self._by_teams.get((opponent, name), [])
        sides = {Team.BLUE: record(blue), Team.YELLOW: record(yellow)}
        return Pairing(opponent, record(blue + yellow), sides)


def _match_json(outcome: Outcome, command: str) -> dict[str, Any]:
    teams = list(Team)
    return {
        **dict(zip(teams, outcome.job.entrants, strict=True)),
        "seed": outcome.job.seed,
        "score": dict(zip(teams, goals(outcome), strict=True)),
        "forfeits": {teams[seat]: reason for seat, reason in outcome.forfeits.items()},
        "command": command,
    }
