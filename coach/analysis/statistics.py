"""A match's running totals, as plain data that a snapshot can carry."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from coach.analysis.kicks import Kick, Outcome
from coach.referee.state import GameState
from coach.teams import PerTeam, Team


class Tally(NamedTuple):
    """One team's counts."""

    kicks: int = 0
    shots: int = 0
    on_target: int = 0
    passes: int = 0  # received by a teammate
    passes_tried: int = 0
    saves: int = 0


class Goal(NamedTuple):
    time: float  # on the match clock
    team: Team


class Statistics(NamedTuple):
    teams: PerTeam[Tally] = PerTeam(Tally(), Tally())
    possession: PerTeam[float] = PerTeam(0.0, 0.0)  # seconds of play after the team's touch
    territory: PerTeam[float] = PerTeam(0.0, 0.0)  # seconds of play in the opponents' half
    goals: tuple[Goal, ...] = ()

    def as_json(self, names: PerTeam[str], game: GameState) -> dict[str, Any]:
        """The `teams` and `goals` of a command's --json."""
        teams = {
            team.value: {
                "name": names.of(team),
                **self.teams.of(team)._asdict(),
                "fouls": game.fouls.of(team),
                "possession": round(share(self.possession, team), 4),
                "territory": round(share(self.territory, team), 4),
            }
            for team in Team
        }
        goals = [{"time": round(goal.time, 3), "team": goal.team.value} for goal in self.goals]
        return {"teams": teams, "goals": goals}


def team_summary(team: Mapping[str, Any]) -> str:
    """One line for a terminal, from one of the `teams` of `Statistics.as_json`."""
    counts = (f"{key} {team[key]}" for key in ("fouls", "shots", "passes", "saves"))
    return f"{', '.join(counts)}, possession {team['possession']:.0%}"


def share(seconds: PerTeam[float], team: Team) -> float:
    """A team's part of the possession or territory, from 0 to 1. A half each before any play."""
    total = seconds.blue + seconds.yellow
    return seconds.of(team) / total if total else 0.5


def counted(teams: PerTeam[Tally], kick: Kick | None) -> PerTeam[Tally]:
    """The tallies with one more kick."""
    if kick is None:
        return teams
    team = kick.robot.team
    ours, theirs = teams.of(team), teams.of(team.other)
    ours = ours._replace(
        kicks=ours.kicks + 1,
        shots=ours.shots + kick.is_shot,
        on_target=ours.on_target + (kick.outcome in (Outcome.GOAL, Outcome.SAVED)),
        passes=ours.passes + (kick.outcome is Outcome.RECEIVED),
        passes_tried=ours.passes_tried + kick.is_pass,
    )
    theirs = theirs._replace(saves=theirs.saves + (kick.outcome is Outcome.SAVED))
    return teams.changed(team, ours).changed(team.other, theirs)
