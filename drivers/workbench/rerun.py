"""Playing a recorded simulated match again from its seed."""

from pathlib import Path
from typing import Any

from coach.errors import CoachError
from coach.model.scene import Scene
from drivers.backends.embedded import EmbeddedBackend
from drivers.match.match import Match
from drivers.match.options import PLAY_OPTIONS, RefereeKind
from drivers.recording import snapshots
from drivers.recording.log_file import LogReader
from drivers.recording.setup import Setup, inputs_in
from drivers.simulator import Simulator
from drivers.workbench.checkpoints import Checkpoints, same_scene
from drivers.workbench.timeline import NotExactError, Progress

COMPARE_EVERY = 30  # ticks
CHECKPOINT_EVERY = 1200


class Rerun:
    """It counts as exact only for as long as it agrees with the recording."""

    def __init__(self, path: Path, setup: Setup) -> None:
        self._setup = setup
        self._reader = LogReader(path)
        self._records = filter(snapshots.is_ours, self._reader)
        self._read = -1  # the last tick whose inputs are known
        self._recorded: dict[int, Scene] = {}  # by tick
        self._checkpoints = Checkpoints()

    def through(self, tick: int, scene: Scene, progress: Progress) -> Match:
        """The match just after a tick, counted from 0, whose recorded scene is given."""
        self._recorded[tick] = scene
        match = self._checkpoints.latest(tick + 1) or self._start()
        first = match.ticks
        while match.ticks <= tick:
            self._advance(match)
            if match.ticks % CHECKPOINT_EVERY == 0 or match.ticks > tick:
                self._checkpoints.keep(match)
            progress((match.ticks - first) / (tick + 1 - first))
        return match

    def close(self) -> None:
        self._reader.close()

    def _start(self) -> Match:
        settings, seed, strategies, options = self._setup[:4]
        if options.get("referee") == RefereeKind.GC:
            raise NotExactError("a game controller refereed this match")
        arguments: dict[str, Any] = {
            key: options.get(key) for key in PLAY_OPTIONS if key in options
        }
        arguments |= {team.value: name for team, name in strategies.items()}
        backend = EmbeddedBackend(settings, Simulator(settings, seed or 0))
        try:
            return Match(backend=backend, seed=seed, draw=True, **arguments)
        except (CoachError, TypeError) as error:
            raise NotExactError("a recorded strategy cannot be loaded") from error

    def _advance(self, match: Match) -> None:
        tick, changed = match.ticks, NotExactError("the code has changed since the recording")
        self._read_through(tick)
        try:
            self._checkpoints.advance(match)
            if tick in self._recorded and not same_scene(match.tick.scene, self._recorded[tick]):
                raise changed
        except CoachError:
            self._checkpoints.forget_copies()  # they hold the changed code, which may be put back
            raise changed from None

    def _read_through(self, tick: int) -> None:
        while self._read < tick and (record := next(self._records, None)):
            notes = snapshots.notes_in(record.payload)
            try:
                self._read = int(notes["tick"])
                self._checkpoints.add_inputs(inputs_in(notes))
            except (ValueError, KeyError, TypeError):
                raise NotExactError("the recording is damaged") from None
            if self._read % COMPARE_EVERY == 0 and (snapshot := snapshots.decode(record.payload)):
                self._recorded[self._read] = snapshot.scene
