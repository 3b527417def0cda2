"""Playing one match and reporting it."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout, suppress

from coach.referee.referee import Referee
from coach.strategies import DEFAULT_STRATEGY
from coach.teams import Team
from drivers.config.strategy_file import load_strategy
from drivers.match.assembly import open_match
from drivers.match.live import LiveMatch
from drivers.match.messages import tell
from drivers.match.options import MatchOptions
from drivers.match.result import MatchResult
from drivers.terminal_text import printable


def play(options: MatchOptions, names: Mapping[Team, str | None]) -> None:
    """Raises CoachError, after the summary, if the match failed or a signal ended it."""
    # With --json even a strategy's own `print` goes to standard error.
    with redirect_stdout(sys.stderr if options.json else sys.stdout):
        for team in Team:
            if names[team] and team not in options.teams:
                tell(f"--{team} has no effect, as we drive only {team.other}; see --team")
        strategies = {
            team: load_strategy(DEFAULT_STRATEGY if (name := names[team]) is None else name)
            for team in options.teams
        }
        with open_match(options, strategies) as match:
            result = match.run()
        with suppress(OSError):  # the terminal may have hung up
            print(*map(printable, _summary(match, result)), sep="\n", flush=True)
    if options.json:
        print(json.dumps({**result.as_json(), "finished": match.finished}))
    if match.failure:
        raise match.failure


def _summary(match: LiveMatch, result: MatchResult) -> Iterator[str]:
    settings, referee, score = match.session.settings, match.session.referee, result.score
    ending = "Full time" if match.finished else "Stopped"
    yield f"{ending}: {settings.blue.name} {score.blue} : {score.yellow} {settings.yellow.name}"
    for team in Team:
        coach = match.session.coaches.get(team)
        facts = [f"fouls {result.fouls.of(team)}"]
        if isinstance(referee, Referee):
            tally, share = referee.statistics.of(team), referee.statistics.possession_share(team)
            facts += [f"shots {tally.shots}", f"passes {tally.passes}", f"saves {tally.saves}"]
            facts += [f"possession {share:.0%}"]
        who = f"{team} ({coach.strategy.name})" if coach else team
        yield f"  {who}: {', '.join(facts)}"
    yield (
        f"  {result.game_seconds:.1f} s played in {result.wall_seconds:.1f} s, "
        f"stalls {result.stalls}, seed {result.seed}"
    )
    yield "  tick: {:.2f} ms median, {:.2f} ms p99, {:.2f} ms longest".format(*result.tick_ms)
    volts = [
        f"{name} {reply.battery:.1f} V" for name, reply in match.report.replies if reply.battery
    ]
    if volts:
        yield f"  batteries: {', '.join(volts)}"
    if recorder := match.outputs.recorder:
        yield from (f"  {line}" for line in (f"recorded in {recorder.path}", *recorder.notices))
