"""Turns a recording's records into the snapshots that a replay shows."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from coach.model.scene import Scene
from coach.referee.controller import Follower
from coach.referee.events import Call, Event
from coach.referee.state import GameState, Phase
from coach.settings import Settings
from coach.snapshot import Snapshot
from coach.teams import PerTeam
from drivers.game_controller import codec
from drivers.recording import snapshots
from drivers.recording.log_file import Kind, Record
from drivers.replay.tracking import LogTracker

Records = Iterable[tuple[float, Record]]


class Moment(NamedTuple):
    position: float
    snapshot: Callable[[], Snapshot | None]  # most moments are skipped, and so never unpacked
    payload: bytes = b""  # of a recorded snapshot


def recorded(records: Records) -> Iterator[Moment]:
    """The snapshots stored in one of our own recordings."""
    for position, record in records:
        if snapshots.is_ours(record):
            yield Moment(position, partial(snapshots.decode, record.payload), record.payload)


class Reconstruction:
    """Builds snapshots for any league log, from its vision and game controller packets."""

    def __init__(self, settings: Settings, source: Kind) -> None:
        self._settings, self._source = settings, source
        self._tracker = LogTracker(settings, source)
        self._follower: Follower | None = None
        self._names = PerTeam(settings.blue.name, settings.yellow.name)

    def moments(self, records: Records) -> Iterator[Moment]:
        latest = 0.0
        for position, record in records:
            if record.kind == Kind.REFEREE:
                self._follow(record.payload, position)
            elif record.kind == self._source:
                if scene := self._tracker.feed(record.payload, position):
                    yield self._moment(scene, latest)
                latest = position
        if scene := self._tracker.finish():
            yield self._moment(scene, latest)

    def _follow(self, datagram: bytes, position: float) -> None:
        if message := codec.decode(datagram):
            self._follower = self._follower or Follower(self._settings)
            self._follower.receive(message, position)
            self._follower.call(Event(Call.PLAY))  # no robot moves, so a standing command counts
            old = self._names
            self._names = PerTeam(message.blue.name or old.blue, message.yellow.name or old.yellow)

    def _moment(self, scene: Scene, position: float) -> Moment:
        game, settings = GameState(Phase.PLAY), self._settings
        if self._follower:
            self._follower.update(scene, position)
            game = self._follower.state
        snapshot = Snapshot(
            scene,
            self._tracker.field,
            game._replace(clock=position),
            self._names,
            (),
            settings.blue.robots.radius,
            settings.ball.radius,
        )
        return Moment(position, lambda: snapshot)
