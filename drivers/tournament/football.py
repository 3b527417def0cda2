"""A simulated football match as the contest runner sees it. Seat 0 is blue, seat 1 yellow."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Any

from coach.settings import Settings
from drivers.batch.sport import Job, Result
from drivers.batch.turns import Turns
from drivers.config.user_code import load_class, source_of


@dataclass(frozen=True)
class Football:
    settings: Settings
    duration: float | None
    strategies: Mapping[str, str]  # what to load, by name
    code = ("coach", "drivers")

    def rules(self) -> dict[str, Any]:
        return {"settings": self.settings.model_dump(mode="json"), "duration": self.duration}

    # The imports below are late so that only the processes that play load Numba.

    def admit(self, entrant: str) -> object:
        from coach.strategy import Strategy
        from drivers.config.strategy_file import load_strategy

        name = self.strategies[entrant]
        if source_of(name):  # creating it is part of each match, where a failure is a forfeit
            return load_class(name, Strategy)  # type: ignore[type-abstract]
        return load_strategy(name)

    def play(self, job: Job, turns: Turns, forfeited: Set[int]) -> Result:
        from drivers.tournament.fixture import play_fixture

        if forfeited:
            return {}
        names = [self.strategies[entrant] for entrant in job.entrants]
        return play_fixture(self.settings, names, job.seed, self.duration, turns)
