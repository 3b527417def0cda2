"""Unpacks only those of a recording's snapshots in which something happens, as that is slow."""

from collections.abc import Iterable, Iterator

from coach.snapshot import Snapshot
from drivers.replay.moments import Moment

PERIOD = 0.046  # seconds between the snapshots that are always unpacked
EVENTFUL = 0.35  # m/s of change in the ball's velocity between two of them


def skimmed(moments: Iterable[Moment]) -> Iterator[tuple[float, Snapshot]]:
    """Positions and snapshots: the first, the last, and all around each touch and call."""
    passed: list[Moment] = []
    last, due = None, 0.0
    for moment in moments:
        if moment.position < due or not (snapshot := moment.snapshot()):
            passed = [*passed[-20:], moment]
            continue
        if last and _eventful(last, snapshot):
            yield from unpacked(passed)
        yield moment.position, snapshot
        passed, last, due = [], snapshot, moment.position + PERIOD
    yield from unpacked(passed)


def unpacked(moments: Iterable[Moment]) -> Iterator[tuple[float, Snapshot]]:
    """All but the damaged ones."""
    return ((one.position, snapshot) for one in moments if (snapshot := one.snapshot()))


def _eventful(before: Snapshot, after: Snapshot) -> bool:
    old, new = before.game, after.game
    called = (old.phase, old.score) != (new.phase, new.score) or new.clock < old.clock
    return called or before.scene.ball.velocity.distance(after.scene.ball.velocity) > EVENTFUL
