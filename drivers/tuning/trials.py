"""Playing sets of parameters against a pool of opponents, with the tournament's runner."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coach.errors import CoachError
from coach.settings import Settings
from drivers.batch.files import portable_entrant
from drivers.batch.runner import RunOptions
from drivers.batch.sport import Job, Outcome
from drivers.config.tuned_name import with_values
from drivers.tournament.round_robin import play_football

Values = Mapping[str, float]

# Goals are rare, so the search also counts what leads to them. The final check does not.
_SHOT_WORTH = 0.1  # goals, for a shot that was saved
_TERRITORY_WORTH = 1.0  # goals a minute, for keeping the ball in their half throughout


class Margin(NamedTuple):
    """By how much one match was won, in goals a minute."""

    goals: float
    merit: float  # with shots and territory


class Trials:
    def __init__(
        self,
        strategy: str,
        start: Values,
        opponents: Sequence[str],
        settings: Settings,
        duration: float,
        options: RunOptions,
    ) -> None:
        """A candidate's values replace those of `start`."""
        self._strategy, self._start, self._opponents = strategy, start, opponents
        self._settings, self._duration, self._options = settings, duration, options

    def play(self, candidates: Sequence[Values], seeds: range, label: str) -> list[list[Margin]]:
        """Each candidate's margin on each seed. A seed fixes opponent, colour and physics."""
        names = [with_values(self._strategy, {**self._start, **values}) for values in candidates]
        jobs = [[self._job(name, seed) for seed in seeds] for name in names]
        distinct = list(dict.fromkeys(job for own in jobs for job in own))
        entrants = {name: portable_entrant(name) for name in (*names, *self._opponents)}
        options = self._options._replace(label=label)
        run = play_football(self._settings, self._duration, entrants, distinct, options)
        self._options = self._options._replace(fresh=False)
        run.check_complete()
        outcomes = {outcome.job: outcome for outcome in run.outcomes}
        return [[self._margin(outcomes[job]) for job in own] for own in jobs]

    def _job(self, name: str, seed: int) -> Job:
        pair = name, self._opponents[seed % len(self._opponents)]
        return Job(pair[::-1] if self._seat(seed) else pair, seed)

    def _seat(self, seed: int) -> int:
        return seed // len(self._opponents) % 2

    def _margin(self, outcome: Outcome) -> Margin:
        for seat, reason in outcome.forfeits.items():
            raise CoachError(f"{outcome.job.entrants[seat]} failed, so tuning stopped:\n{reason}")
        seat = self._seat(outcome.job.seed)
        goals, saves, territory = (
            outcome.result[key][seat] - outcome.result[key][1 - seat]
            for key in ("goals", "saves", "territory")
        )
        minutes = self._duration / 60
        merit = (goals - _SHOT_WORTH * saves) / minutes + _TERRITORY_WORTH * territory / 2
        return Margin(goals / minutes, merit)
