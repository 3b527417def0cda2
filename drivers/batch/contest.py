"""A game with its entrants' files, and how one of its matches is decided."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from coach.errors import CoachError, InputError
from drivers.batch import files
from drivers.batch.child import Failure, Request
from drivers.batch.game import Game, Job, Outcome, Unplayed
from drivers.batch.turns import NOBODY, Turns
from drivers.batch.worker import Worker


class Contest(NamedTuple):
    game: Game
    user_files: Mapping[str, bytes]
    code_digest: str
    patience: float  # seconds that an entrant may take over one move

    @classmethod
    def of(
        cls, game: Game, entrants: Iterable[str], extra: Iterable[str | Path], patience: float
    ) -> Self:
        return cls(game, files.gather(entrants, extra), files.code_digest(game.code), patience)

    def conditions(self) -> dict[str, Any]:
        """Results may stand together only if all of this is equal."""
        return {
            **self.game.rules(),
            "patience": self.patience,
            "code": self.code_digest,
            "files": {name: files.digest(content) for name, content in self.user_files.items()},
        }

    def check_code(self) -> None:
        if files.code_digest(self.game.code) != self.code_digest:
            raise CoachError("a worker's copy of coach differs from the one that began the run")

    def admit(self, worker: Worker, entrant: str) -> None:
        answer = self._ask(worker, partial(_admit, self.game, entrant))
        if isinstance(answer, Failure):
            raise InputError(f"{entrant} cannot enter: {answer.reason}")

    def decide(self, worker: Worker, job: Job) -> Outcome | Unplayed:
        """Play the match, and again without each entrant that fails, until it has a result."""
        forfeits: dict[int, str] = {}
        while True:
            work = partial(_play, self.game, job, frozenset(forfeits))
            answer = self._ask(worker, work)
            if isinstance(answer, Failure) and answer.died:
                answer = self._ask(worker, work)  # something outside may have killed it
            if not isinstance(answer, Failure):
                return Outcome(job, answer, forfeits)
            if answer.seat == NOBODY or answer.seat in forfeits:
                return Unplayed(job, answer.reason)
            forfeits[answer.seat] = answer.reason

    def _ask(self, worker: Worker, work: partial[Any]) -> Any:
        if worker.lost_its_process:
            self.check_code()  # the next process reads the program from disk again
        return worker.ask(Request(work, tuple(self.user_files)), self.patience)


def _admit(game: Game, entrant: str, turns: Turns) -> None:
    turns.begin(0, setting_up=True)
    game.admit(entrant)


def _play(game: Game, job: Job, forfeited: frozenset[int], turns: Turns) -> object:
    return game.play(job, turns, forfeited)
