"""The recorder as a part of a match."""

import inspect
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from coach.errors import CoachError
from coach.match.observation import Observation
from coach.model.inputs import Input
from coach.referee.controller import ControllerMessage
from coach.snapshot import Snapshot
from coach.strategies import BUILT_IN
from coach.teams import Team
from drivers.backends.backend import Backend
from drivers.config.user_code import source_of
from drivers.match.messages import tell
from drivers.match.options import MatchOptions
from drivers.match.peripherals import Peripheral
from drivers.match.resume import Resumed, recording_path
from drivers.recording.recorder import Recorder
from drivers.recording.setup import Setup

# The options that change the play. Others stay out: an MQTT address may hold a password.
_KEPT_OPTIONS = ("team", "stance", "blue_side", "drive", "referee", "duration")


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
    players: Mapping[Team, object],
    seed: int,
    resumed: Resumed | None,
    stack: ExitStack,
) -> Iterator[Recording]:
    """`players` are the strategies of the teams that we drive: names, classes or instances."""
    setup = Setup(
        backend.settings,
        seed,
        {team: _loadable_name(player) for team, player in players.items()},
        {key: getattr(options, key) for key in _KEPT_OPTIONS},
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


def _loadable_name(player: object) -> str:
    """What `--blue` would take in any folder. A notebook's class has only its own name."""
    if isinstance(player, str):
        file = source_of(player)
        return f"{Path(file).expanduser().resolve()}{player[len(file) :]}" if file else player
    kind = player if isinstance(player, type) else type(player)
    for name, place in BUILT_IN.items():
        module, _, class_name = place.partition(":")
        if kind.__name__ == class_name and kind.__module__.startswith(module):
            return name
    with suppress(TypeError, OSError):
        return f"{Path(inspect.getfile(kind)).resolve()}:{kind.__name__}"
    return kind.__name__
