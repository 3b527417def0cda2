"""What cameras report, in metres and radians."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coach.teams import Team

SIMULATED_STAMPS = 1e6  # seconds; below this, a stamp counts from a simulator's start, not 1970

# Plain tuples: thousands are made every second, and only the tracker reads them.
BallDetection = tuple[float, float]  # x, y; a flying ball is projected onto the carpet
RobotDetection = tuple[Team, int, float, float, float]  # team, id, x, y, heading


class CameraFrame(NamedTuple):
    """One camera's picture. Every number in it is finite."""

    camera: int
    number: int
    captured: float  # on vision's clock
    sent: float  # on vision's clock
    received: float  # on our clock
    balls: Sequence[BallDetection]
    robots: Sequence[RobotDetection]


class Geometry(NamedTuple):
    """What vision announces about the field."""

    field: Mapping[str, float]  # the keys of `Field` that it gave
    cameras: Mapping[int, tuple[float, float, float]]  # x, y and height, by camera
    ball: Mapping[str, float] = {}  # the keys of `[ball]` that it gave; read, but never sent
