"""Playing on from a timeline's moment with any strategies, or saving it as a test."""

import os
from collections.abc import Mapping
from contextlib import suppress
from math import ceil
from pathlib import Path

from coach.strategies import BUILT_IN, DEFAULT_STRATEGY
from coach.teams import PerTeam, Team
from drivers.config import tuned_name
from drivers.config.strategy_file import load_strategy
from drivers.config.strategy_source import StrategySource, short_name
from drivers.config.user_code import source_of
from drivers.match.match import Match
from drivers.workbench import scenario_file
from drivers.workbench.scenes import match_from
from drivers.workbench.timeline import NotExactError, Progress, Timeline

TEST_SECONDS = 5  # that a saved test plays, unless a goal came later
GOAL_HORIZON = 15.0  # seconds within which a goal is taken to be what a test is about
AFTER_GOAL = 2.0


class WhatIf:
    """Knows which strategies are on offer, and which of them each team has chosen."""

    def __init__(self, sources: Mapping[Team, StrategySource]) -> None:
        self._players = {name: StrategySource(name).player for name in BUILT_IN}
        self._players |= {source.name: source.player for source in sources.values()}
        names = {team: source.name for team, source in sources.items()}
        self.chosen = {team: names.get(team, DEFAULT_STRATEGY) for team in Team}
        self.tuned: dict[Team, dict[str, float]] = {team: {} for team in Team}  # in the window

    def choose(self, team: Team, name: str) -> None:
        if name != self.chosen[team]:
            self.chosen[team], self.tuned[team] = name, {}

    @property
    def offered(self) -> tuple[tuple[str, str], ...]:
        return tuple((name, short_name(name)) for name in self._players)

    @property
    def choice(self) -> PerTeam[str]:
        return PerTeam(*[self.chosen[team] for team in Team])

    def match(self, timeline: Timeline, progress: Progress) -> tuple[Match, str]:
        """A match that goes on from the shown moment, and how it began, in words."""
        try:
            match, how = timeline.exact_copy(progress), "replayed exactly up to here"
            self.take_over(match)
        except NotExactError as why:
            players = {team: self._players[name] for team, name in self.chosen.items()}
            match = match_from(timeline.snapshot, timeline.settings, timeline.seed, players)
            how = f"started from the tracked scene, as {why}"
        for team, coach in match.tick.coaches.items():
            for name, value in self.tuned[team].items():
                coach.set_parameter(name, value)
        return match, how

    def take_over(self, match: Match) -> None:
        """Put the chosen strategies in charge. One that plays already keeps its memory."""
        for team, name in self.chosen.items():
            playing = match.sources.get(team)
            if playing is None and name != "idle":
                raise NotExactError(f"nobody played {team} in this match")
            if playing and (playing.name != name or playing.changed):
                match.change_strategy(team, self._players[name])

    def save_test(self, timeline: Timeline, team: Team | None, folder: Path) -> Path:
        """Unless `team` says so, the test is for a user's strategy, or for who conceded next."""
        now = timeline.position
        coming = [goal for goal in timeline.goals if 0 < goal.position - now <= GOAL_HORIZON]
        users = [team for team, name in self.chosen.items() if source_of(name)]
        driven = [report.team for report in timeline.snapshot.teams]
        teams = [team] if team else users or driven or list(Team)
        team, seconds = teams[0], TEST_SECONDS
        with suppress(StopIteration):
            goal = next(goal for goal in coming if goal.team.other in teams)
            team, seconds = goal.team.other, max(ceil(goal.position - now + AFTER_GOAL), seconds)
        moment = timeline.snapshot, timeline.settings, timeline.seed
        names = {one: self._with_parameters(one) for one in Team}
        case = scenario_file.Case(*moment, team, names, seconds, timeline.title, now)
        return scenario_file.save(case, folder)

    def _with_parameters(self, team: Team) -> str:
        name, tuned = self.chosen[team], self.tuned[team]
        if not tuned:
            return name
        return tuned_name.with_values(name, load_strategy(name).parameters.stated | tuned)


def loadable(name: str) -> bool:
    """Whether a strategy that a recording names is to be had on this machine."""
    file = source_of(name)
    return tuned_name.split(name)[0].lower() in BUILT_IN or (bool(file) and os.path.isfile(file))  # noqa: PTH113 - any length
