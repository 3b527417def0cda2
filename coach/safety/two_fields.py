"""Telling two fields from one field with two vision computers. Camera ids may differ in both."""

from itertools import combinations
from math import dist

from coach.model.detections import CameraFrame
from coach.safety.sources import GONE_AFTER, Source

_APART = 0.5  # metres; cameras of one field agree far better, even on a fast robot


class TwoFields:
    """On one field, a robot that two senders see is in one place."""

    def __init__(self, how: str) -> None:
        """The fault names `how` as the way to choose a sender."""
        self._how = how
        self._newest: dict[int, tuple[Source, CameraFrame]] = {}  # by camera

    def see(self, source: Source, frame: CameraFrame) -> None:
        self._newest[frame.camera] = source, frame

    def faults(self, now: float) -> tuple[str, ...]:
        places: dict[Source, dict[object, tuple[float, float]]] = {}
        for source, frame in self._newest.values():
            if now - frame.received < GONE_AFTER:
                seen = places.setdefault(source, {})
                seen.update({(team, number): (x, y) for team, number, x, y, _ in frame.robots})
        for one, other in combinations(sorted(places), 2):
            shared = places[one].keys() & places[other].keys()
            apart = sum(dist(places[one][robot], places[other][robot]) > _APART for robot in shared)
            if apart > len(shared) / 2:
                return (
                    f"{one} and {other} see the same robots in different places, "
                    f"as if on two fields: choose with {self._how}",
                )
        return ()
