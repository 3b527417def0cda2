"""Fills the templates. Every value is escaped, so names from a log stay text."""

from datetime import UTC, datetime
from typing import Any

import jinja2

from coach.analysis import Goal, Outcome
from coach.teams import PerTeam, Team
from drivers.report import heat_map
from drivers.report.cameras import GAP
from drivers.report.goal_clips import Replay
from drivers.report.match_report import MOST_KICKS, MatchReport
from drivers.terminal_text import printable

PLAUSIBLE_DATES = (1e9, 1e10)  # Unix seconds; some recorders start their clock at 0


def match_page(report: MatchReport, source: str) -> str:
    last, replays = report.last, report.clips.replays
    dated = PLAUSIBLE_DATES[0] < report.began < PLAUSIBLE_DATES[1]
    goals: list[tuple[Goal, PerTeam[int], Replay | None]] = []
    score = last.game.score  # counted back, as the log may begin after the first goals
    for goal in reversed(report.statistics.goals):
        goals.insert(0, (goal, score, replays.get(goal)))
        score = score.changed(goal.team, score.of(goal.team) - 1)
    spells, length = report.timeline.spells, report.timeline.spell_seconds
    times = [goal.time for goal, *_ in goals] + [call.time for call in report.timeline.calls]
    times += [index * length for index in spells] + [(index + 1) * length for index in spells]
    return _render(
        "match.html",
        report=report,
        source=source,
        date=datetime.fromtimestamp(report.began, UTC) if dated else None,
        names=last.names,
        game=last.game,
        field=last.field,
        figures=report.as_json()["teams"],
        strategies={team.team: team.strategy for team in last.teams},
        goals=goals,
        clips=[replay and replay.clip and replay.clip._asdict() for *_, replay in goals],
        start=min(times, default=0.0),
        end=max(min(max(times, default=0.0), last.game.clock), min(times, default=0.0) + 1),
    )


def standings_page(results: dict[str, Any], conditions: dict[str, Any], source: str) -> str:
    """`results` is what `coach tournament --json` or `coach drones match --json` prints."""
    return _render("standings.html", results=results, conditions=conditions, source=source)


def _render(template: str, **values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("drivers.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_shown,
    )
    environment.filters.update(clock=_clock, percent="{:.0%}".format)
    environment.globals.update(
        Team=Team, Outcome=Outcome, heat=heat_map.picture, GAP=GAP, MOST_KICKS=MOST_KICKS
    )
    return environment.get_template(template).render(values)


def _shown(value: object) -> object:
    if isinstance(value, float):
        return f"{round(value, 3):g}"
    return printable(value) if type(value) is str else value


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes}:{seconds:02}"
