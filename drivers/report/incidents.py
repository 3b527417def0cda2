"""What went wrong on the day, as snapshots tell it: cut-offs, faults, lost objects and latency."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from coach.snapshot import Snapshot

ROBOT_UNSEEN, BALL_UNSEEN = 0.2, 1.0  # seconds; robots often hide the ball for less
LONGEST_STEP = 1.0  # between samples; the rest of a longer one is a gap in the recording
MOST_KINDS = 60
_FIGURES = re.compile(r"\b\d+(\.\d+)?\b")  # which change while one notice lasts


@dataclass(slots=True)
class Incident:
    kind: str  # "cut-off", "fault", "notice" or "unseen"
    text: str
    first: float  # seconds into the recording
    count: int = 0
    seconds: float = 0.0


@dataclass(slots=True)
class Gauge:
    """The mean and the largest of the readings above zero."""

    count: int = 0
    total: float = 0.0
    largest: float = 0.0

    def add(self, reading: float) -> None:
        if reading > 0:
            self.count, self.total = self.count + 1, self.total + reading
            self.largest = max(self.largest, reading)

    @property
    def mean(self) -> float:
        return self.total / max(self.count, 1)


class Incidents:
    def __init__(self) -> None:
        self.all: dict[str, Incident] = {}
        self.latency, self.tick_time = Gauge(), Gauge()
        self._lasting: set[str] = set()

    def count(self, kind: str) -> int:
        return sum(incident.count for incident in self.all.values() if incident.kind == kind)

    def add(self, position: float, snapshot: Snapshot, elapsed: float, live: bool) -> None:
        if live:
            self.latency.add(snapshot.latency)
            self.tick_time.add(snapshot.tick_time)
        before, self._lasting = self._lasting, set()
        for kind, text in _present(snapshot, live):
            key = _FIGURES.sub("", text)
            if key not in self._lasting and (key in self.all or len(self.all) < MOST_KINDS):
                incident = self.all.setdefault(key, Incident(kind, text, position))
                incident.count += key not in before
                incident.seconds += min(elapsed, LONGEST_STEP)
                self._lasting.add(key)


def _present(snapshot: Snapshot, live: bool) -> Iterator[tuple[str, str]]:
    for robot in snapshot.fleet:
        if robot.cut_off:
            yield "cut-off", f"{robot.team}{robot.id}: {robot.stopped}"
    yield from (("fault", fault) for fault in snapshot.faults)
    yield from (("notice", notice) for notice in snapshot.notices)
    if live:
        if snapshot.scene.ball.unseen > BALL_UNSEEN:
            yield "unseen", "no camera saw the ball"
        for seen in snapshot.scene.robots:
            if seen.unseen > ROBOT_UNSEEN:
                yield "unseen", f"no camera saw {seen.name}"
