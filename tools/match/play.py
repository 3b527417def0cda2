"""Playing one match and reporting it."""

import gc
import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout, suppress
from typing import Any

from coach.analysis.statistics import team_summary
from coach.teams import Team
from drivers.match.interruption import Interruption
from drivers.match.match import Match
from drivers.terminal_text import printable, tell
from drivers.views.options import default_view


def play(given: Mapping[str, Any]) -> None:
    """Raises CoachError, after the summary, if the match failed or a signal ended it."""
    options = {**given, "view": given["view"] or default_view(given["json"])}
    # With --json even a strategy's own `print` goes to standard error.
    with redirect_stdout(sys.stderr if given["json"] else sys.stdout):
        with Interruption() as interruption, _assembled(options) as match:
            for team in Team:
                if given[team] and team not in match.tick.coaches:
                    tell(f"--{team} has no effect, as we drive only {team.other}; see --team")
            failure = interruption.play(match)
        with suppress(OSError):  # the terminal may have hung up
            print(*map(printable, _summary(match)), sep="\n", flush=True)
    if given["json"]:
        print(json.dumps(match.result()))
    if failure:
        raise failure


def _assembled(options: Mapping[str, Any]) -> Match:
    """Starting makes many objects that last, so searching them for garbage wastes time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        return Match(**options)
    finally:
        gc.set_threshold(*usual)


def _summary(match: Match) -> Iterator[str]:
    settings, game, result = match.settings, match.game, match.result()
    ending, score = "Full time" if game.over else "Stopped", game.score
    yield f"{ending}: {settings.blue.name} {score.blue} : {score.yellow} {settings.yellow.name}"
    for team in Team:
        coach = match.tick.coaches.get(team)
        who = f"{team} ({coach.strategy.name})" if coach else team
        yield f"  {who}: {team_summary(result['teams'][team])}"
    yield (
        f"  {game.clock:.1f} s played in {result['wall_seconds']:.1f} s, "
        f"stalls {game.stalls}, seed {match.seed}"
    )
    yield "  tick: {:.2f} ms median, {:.2f} ms p99, {:.2f} ms longest".format(
        *match.tick.timings.summary()
    )
    volts = [
        f"{name} {reply.battery:.1f} V"
        for name, reply in match.seen.replies.items()
        if reply.battery
    ]
    if volts:
        yield f"  batteries: {', '.join(volts)}"
    if match.options.recorded:
        from drivers.match.recording import Recording

        for recorder in (p.recorder for p in match.peripherals if isinstance(p, Recording)):
            yield f"  recorded in {recorder.path}"
            yield from (f"  {notice}" for notice in recorder.notices)
