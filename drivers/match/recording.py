"""The recorder as a part of a match."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing

from coach.errors import CoachError
from coach.match.observation import Observation
from coach.model.inputs import Input
from coach.referee.controller import ControllerMessage
from coach.snapshot import Snapshot
from coach.teams import Team
from drivers.backends.backend import Backend
from drivers.config.strategy_source import StrategySource
from drivers.match.options import PLAY_OPTIONS, MatchOptions
from drivers.match.peripherals import Peripheral
from drivers.match.resume import Resumed, recording_path
from drivers.recording.recorder import Recorder
from drivers.recording.setup import Setup
from drivers.terminal_text import tell


class Recording(Peripheral):
    def __init__(self, recorder: Recorder, embedded: bool) -> None:
        self.recorder, self._embedded = recorder, embedded

    def heard(self, inputs: Iterable[Input], between: bool = False) -> None:
        if not self._embedded:  # no such match can be played again, and these are many
            inputs = [asked for asked in inputs if not isinstance(asked, ControllerMessage)]
        self.recorder.add_inputs(inputs, between)

    def notices(self) -> Iterable[str]:
        return self.recorder.notices

    def publish(self, seen: Observation, snapshot: Snapshot) -> None:
        self.recorder.record(seen.packets, snapshot)


def open_recording(
    options: MatchOptions,
    backend: Backend,
    sources: Mapping[Team, StrategySource],
    seed: int,
    resumed: Resumed | None,
    stack: ExitStack,
) -> Iterator[Recording]:
    """`sources` are of the teams that we drive."""
    setup = Setup(
        backend.settings,
        seed,
        {team: source.name for team, source in sources.items()},
        {key: getattr(options, key) for key in PLAY_OPTIONS},
        options.embedded,
        str(resumed.path.resolve()) if resumed else "",
    )
    path = recording_path(options)
    try:
        recorder = Recorder(
            path,
            setup,
            fast=not options.real_time,
            geometry=backend.geometry,
            tracked=options.tracked_vision,
        )
    except CoachError as error:
        if options.record:
            raise
        tell(f"not recording: {error}")  # nobody asked for it, so the match goes ahead
        return
    tell(f"recording to {path}")
    yield Recording(stack.enter_context(closing(recorder)), options.embedded)
