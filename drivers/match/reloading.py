"""Loading a strategy's file again when it is saved."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING

from coach.errors import CoachError
from coach.match.observation import Observation
from coach.snapshot import Snapshot
from coach.teams import Team
from drivers.config.strategy_source import StrategySource, short_name
from drivers.match.peripherals import Peripheral

if TYPE_CHECKING:
    from drivers.match.match import Match

LOOK_EVERY = 0.2  # seconds
GOOD_NEWS_SECONDS = 3.0


class Reloader(Peripheral):
    """Beside real robots it touches the disk only in a halt, which then only a person lifts."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._next_look = 0.0
        self._news: dict[Team, tuple[str, float]] = {}  # and until when it is shown

    def notices(self) -> Iterable[str]:
        now = perf_counter()
        return dict.fromkeys(news for news, until in self._news.values() if now < until)

    def publish(self, seen: Observation, snapshot: Snapshot) -> None:
        self.check()

    def check(self) -> bool:
        """Reload what has been saved. True if anything had."""
        match, now = self._match, perf_counter()
        for team, coach in match.tick.coaches.items():
            if error := coach.trial_failure:
                coach.trial_failure = None
                self._report(team, error)
                self._halt_real_robots("the reloaded strategy failed")
        if now < self._next_look or (match.backend.real and not match.game.halted):
            return False
        self._next_look = now + LOOK_EVERY
        saved = {team: source for team, source in match.sources.items() if source.changed}
        for team, source in saved.items():
            self._reload(team, source)
        return bool(saved)

    def _reload(self, team: Team, source: StrategySource) -> None:
        match = self._match
        match.sources[team] = StrategySource.of(source.player)  # a broken file is tried once
        try:
            match.change_strategy(team, source.player, on_trial=True)
        except CoachError as error:
            self._report(team, error)
        else:
            news = f"reloaded {short_name(source.name)}"
            self._news[team] = news, perf_counter() + GOOD_NEWS_SECONDS
            self._halt_real_robots("a strategy was reloaded")

    def _report(self, team: Team, error: Exception) -> None:
        self._news[team] = f"the old code plays on: {one_line(error)}", inf

    def _halt_real_robots(self, reason: str) -> None:
        if self._match.backend.real:
            self._match.tick.supervisor.hold(reason)


def one_line(error: Exception) -> str:
    """An error's message, without the marks under its lines of code."""
    lines = (line for line in str(error).splitlines() if line.strip(" ^~"))
    return " ".join(" ".join(lines).split())
