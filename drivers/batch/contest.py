"""A sport with its entrants' files, and how a match is played when entrants may fail."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from coach.errors import CoachError, InputError
from drivers import fingerprint
from drivers.batch import files
from drivers.batch.child import Failure, Work
from drivers.batch.dependencies import Note
from drivers.batch.sport import Job, Outcome, Sport, Unplayed
from drivers.batch.turns import NOBODY, Turns
from drivers.batch.worker import Worker


class Played(NamedTuple):
    end: Outcome | Unplayed
    notes: frozenset[Note]  # all that the worker's entrants have read and written so far


class Contest(NamedTuple):
    sport: Sport
    user_files: Mapping[str, bytes]
    code_digest: str
    patience: float  # seconds that an entrant may take over one move

    @classmethod
    def of(
        cls, sport: Sport, entrants: Iterable[str], extra: Iterable[str | Path], patience: float
    ) -> Self:
        return cls(
            sport, files.gather(entrants, extra), fingerprint.code_digest(sport.code), patience
        )

    def conditions(self) -> dict[str, Any]:
        """Results may stand together only if all of this is equal."""
        return {
            **self.sport.rules(),
            "patience": self.patience,
            "code": self.code_digest,
            "files": {name: fingerprint.digest(data) for name, data in self.user_files.items()},
        }

    def check_code(self) -> None:
        if fingerprint.code_digest(self.sport.code) != self.code_digest:
            raise CoachError("a worker's copy of coach differs from the one that began the run")

    def admit(self, worker: Worker, entrant: str) -> None:
        answer = self._run(worker, partial(_admit, self.sport, entrant))
        if isinstance(answer, Failure):
            raise InputError(f"{entrant} cannot enter: {answer.reason}")

    def play(self, worker: Worker, job: Job) -> Played:
        """Play the match, and again without each entrant that fails, until it has a result."""
        forfeits: dict[int, str] = {}
        while True:
            work = partial(self.sport.play, job, forfeited=frozenset(forfeits))
            answer = self._run(worker, work)
            if isinstance(answer, Failure) and answer.died:
                answer = self._run(worker, work)  # something outside may have killed it
            if not isinstance(answer, Failure):
                return Played(Outcome(job, answer, forfeits), worker.notes())
            if answer.seat == NOBODY or answer.seat in forfeits:
                return Played(Unplayed(job, answer.reason), worker.notes())
            forfeits[answer.seat] = answer.reason

    def _run(self, worker: Worker, work: Work) -> Any:
        if worker.crashed:
            self.check_code()  # the next process reads the program from disk again
        return worker.run(work, self.patience)


def _admit(sport: Sport, entrant: str, turns: Turns) -> None:
    turns.begin(0, setting_up=True)
    sport.admit(entrant)
