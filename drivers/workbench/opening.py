"""Opening the workbench on a match, a recording or a scenario."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from math import inf
from pathlib import Path

from coach.errors import CoachError
from coach.teams import Team
from drivers.config.strategy_source import StrategySource, new_strategy
from drivers.match.match import Match
from drivers.match.peripherals import Controls
from drivers.replay.contents import read_contents
from drivers.settings_file import load_settings, nearest_preset
from drivers.views.console import Console
from drivers.views.options import ConsoleOptions, View, has_display
from drivers.workbench.playhead import FLAT_OUT, Playhead
from drivers.workbench.recorded import RecordedTimeline
from drivers.workbench.simulated import SimulatedTimeline
from drivers.workbench.what_if import loadable
from drivers.workbench.workbench import Workbench


def attach(match: Match, controls: Controls) -> Workbench:
    """Let the workbench pace a match on the embedded simulator."""
    timeline = SimulatedTimeline(match, f"seed {match.seed}")
    speed = 1.0 if match.options.real_time else FLAT_OUT
    workbench = Workbench(controls, Playhead(timeline, speed), _sources(match))
    match.peripherals.insert(0, workbench)  # first, so that the others see what a pause changed
    return workbench


def watch_recording(path: Path, config: str | None, strategies: Mapping[Team, str]) -> None:
    """`strategies` play in a what-if, in place of those that the recording names."""
    settings = load_settings(config or nearest_preset(read_contents(path).geometry))
    for name in strategies.values():
        new_strategy(name)  # a mistake shows now, and not only in the window
    with closing(RecordedTimeline(path, settings)) as timeline, _window(path.name) as controls:
        for_recording(timeline, controls, strategies).run()


def for_recording(
    timeline: RecordedTimeline, controls: Controls, strategies: Mapping[Team, str]
) -> Workbench:
    names = {team: name for team, name in timeline.strategies.items() if loadable(name)}
    sources = {team: StrategySource.of(name) for team, name in (names | dict(strategies)).items()}
    return Workbench(controls, Playhead(timeline), sources)


def watch_scenario(timeline: SimulatedTimeline, step: Callable[[], object], news: str) -> None:
    """Opens paused at the scenario's last tick. `step` plays the next."""
    with _window(timeline.title) as controls:
        workbench = Workbench(controls, Playhead(timeline, paused=True), _sources(timeline.match))
        workbench.tell(news, inf)
        while not workbench.quit:
            if workbench.turn() and not workbench.quit:
                workbench.guarded(step)


def _sources(match: Match) -> dict[Team, StrategySource]:
    return {team: match.sources.get(team, StrategySource("idle")) for team in Team}


@contextmanager
def _window(title: str) -> Iterator[Controls]:
    if not has_display():
        raise CoachError("there is no display for the window; `coach replay --csv OUT` needs none")
    options = ConsoleOptions(View.FIELD, can_place=True, title=f"coach: {title}")
    with suppress(KeyboardInterrupt), Console(options) as console:
        controls = Controls(console)
        if console.view is not View.FIELD:
            raise CoachError("the window did not open")
        yield controls
