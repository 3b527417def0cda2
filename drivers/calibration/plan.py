"""A calibration's options and its raw measurements."""

from collections.abc import Sequence
from typing import NamedTuple

from coach.calibration.rolls import Roll
from coach.errors import CoachError
from coach.model.estimates import Estimates
from coach.settings import Settings


class Plan(NamedTuple):
    robots: Sequence[int]  # none: the team's first, or with `per_robot` all of them
    per_robot: bool
    powers: int
    repeats: int
    max_power: float | None
    flat_only: bool = False  # no chips and no first-touch kicks


class Measurements(NamedTuple):
    config: str  # the preset or file in use
    settings: Settings
    rolls: Sequence[Roll]
    latency: tuple[float, float] | None = None  # see LatencyWatch.result
    failure: CoachError | None = None  # why they are incomplete
    estimates: Estimates | None = None  # the tracker's, which include chips and first touches
