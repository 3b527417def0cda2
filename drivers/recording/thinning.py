"""Leaving out the ticks of a halt in which nothing happens."""

from collections import deque
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from coach.model.detections import CameraFrame
from coach.model.geometry import Vec, wrap
from coach.model.scene import Scene
from coach.snapshot import Snapshot

SECOND = 1_000_000_000  # times here are in nanoseconds
STILL_INTERVAL = SECOND // 2  # between the ticks that are kept of a still field
RUN_UP = SECOND // 2  # kept before something happens, for a tracker to settle
RUN_OUT = SECOND  # kept after it
OPENING = 4 * SECOND  # kept of the first vision, which announces the field every 3 s
MOVED, TURNED = 0.03, 0.3  # metres and radians, well above a camera's noise


class Tick(NamedTuple):
    time: int  # nanoseconds since 1970
    vision: Sequence[bytes | CameraFrame]  # as received, or as simulated
    snapshot: Snapshot
    number: int = 0


def news(snapshot: Snapshot) -> object:
    """A value that changes with each decision or fault, but not with the clocks."""
    return _without_floats(snapshot.game), len(snapshot.notices)


def _without_floats(value: object) -> object:
    if isinstance(value, tuple):
        return [_without_floats(part) for part in value if not isinstance(part, float)]
    return value


class Thinning:
    def __init__(self) -> None:
        self._held: deque[Tick] = deque()
        self._news: object = None
        self._places: dict[str, tuple[Vec, float]] = {}
        self._busy_until = self._last_kept = -inf
        self._has_vision = False

    def keep(self, tick: Tick) -> list[Tick]:
        """The ticks to write now. Those of a still field are held back for a moment."""
        snapshot, held = tick.snapshot, self._held
        if tick.vision and not self._has_vision:
            self._has_vision, self._busy_until = True, tick.time + OPENING
        before, self._news = self._news, snapshot.game.halted and news(snapshot)
        if not snapshot.game.halted or self._moved(snapshot.scene) or self._news != before:
            self._busy_until = max(self._busy_until, tick.time + RUN_OUT)
        held.append(tick)
        if tick.time <= self._busy_until:
            self._last_kept = tick.time
            return self.rest()
        kept = []
        while held[0].time < tick.time - RUN_UP:
            old = held.popleft()
            if old.time - self._last_kept >= STILL_INTERVAL:
                self._last_kept = old.time
                kept.append(old)
        return kept

    def rest(self) -> list[Tick]:
        """Give up the ticks that are held back."""
        ticks = list(self._held)
        self._held.clear()
        return ticks

    def _moved(self, scene: Scene) -> bool:
        """Something that vision loses, and finds again in the same place, has not moved."""
        places = {robot.name: (robot.position, robot.heading) for robot in scene.robots}
        moved = False
        for name, (position, heading) in (places | {"ball": (scene.ball.position, 0.0)}).items():
            old = self._places.get(name)
            if not old or position.distance(old[0]) > MOVED or abs(wrap(heading - old[1])) > TURNED:
                self._places[name], moved = (position, heading), True
        return moved
