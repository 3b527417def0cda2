"""Cuts the ball's sightings into runs: stretches in which it touched nothing but the carpet."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from coach.model.body import Body

CLEAR = 0.012  # a ball nearer than this to a robot or a wall may be touching it
_OVERHEAD = 0.17  # a ball this high clears robots
_LONGEST_GAP = 0.25  # seconds without a sighting
_LONGEST_ROLL, _LONGEST_FLIGHT = 1.2, 2.2
_STOPPING = 0.12  # m/s
_UNNOTICED = 0.35  # seconds for which the tracker may take a chip for a rolling ball


class Sighting(NamedTuple):
    """One detection of the ball, and what the tracker knew just after it."""

    time: float
    spot: complex  # as detected, so a flying ball is projected onto the carpet
    camera: int
    velocity: complex
    slowing: float  # its deceleration
    height: float | None  # None unless it is known to fly
    bodies: Sequence[Body]  # the robots near it
    gap: float  # to the nearest robot or wall


@dataclass(slots=True)
class Run:
    sightings: list[Sighting]
    before: Sighting | None = None  # the last sighting of the run before, if that was on the ground
    chipped: bool = False  # a robot of ours was told to chip it
    flew: bool = False

    @property
    def seconds(self) -> float:
        return self.sightings[-1].time - self.sightings[0].time


@dataclass(slots=True)
class RunFinder:
    run: Run | None = None
    arrival: Sighting | None = None  # where the last run on the ground ended
    _last: Sighting | None = None
    _quiet_until: float = -inf

    def forget(self, until: float) -> None:
        """Drop everything, and ignore sightings before `until`: the ball has been teleported."""
        self.run = self.arrival = self._last = None
        self._quiet_until = until

    def see(self, sighting: Sighting) -> Run | None:
        """Take a sighting. Returns the run that it ends, if any."""
        time, last, run = sighting.time, self._last, self.run
        if time < self._quiet_until:
            return None
        self._last = sighting
        if run and last:
            run.flew |= sighting.height is not None
            age = time - run.sightings[0].time
            if sighting.height is None:
                overhead = run.chipped and not run.flew and age < _UNNOTICED
            else:
                overhead = sighting.height > _OVERHEAD
            longest = _LONGEST_FLIGHT if run.flew or run.chipped else _LONGEST_ROLL
            stops = abs(sighting.velocity) < _STOPPING <= abs(last.velocity)
            over = stops or age > longest or time - last.time > _LONGEST_GAP
            if not over and (overhead or not _may_have_touched(last, sighting)):
                run.sightings.append(sighting)
                return None
            if run.seconds > 0.06:  # or the tracker cannot know its velocity
                self.arrival = last if last.height is None else None
        self.run = Run([sighting], self.arrival) if sighting.gap > CLEAR else None
        return run


def _may_have_touched(last: Sighting, now: Sighting) -> bool:
    """Whether the ball had the time to reach something and come back between two sightings."""
    path = max(abs(last.velocity) * (now.time - last.time), abs(now.spot - last.spot))
    return now.gap < CLEAR or last.gap + now.gap < path + CLEAR
