"""Where the ball and the robots are, and how they move."""

from functools import lru_cache
from typing import NamedTuple

from coach.model.geometry import ZERO, Vec
from coach.teams import Team


@lru_cache(maxsize=64)
def robot_name(team: Team, number: int) -> str:
    return f"{team}{number}"


class Ball(NamedTuple):
    position: Vec
    velocity: Vec = ZERO
    height: float = 0.0  # of its underside, so 0 on the carpet
    climb: float = 0.0  # upward speed
    unseen: float = 0.0  # seconds since a camera saw it
    sliding: float = 0.0  # the speed that it has yet to lose before it rolls


class Robot(NamedTuple):
    team: Team
    id: int
    position: Vec
    heading: float = 0.0
    velocity: Vec = ZERO  # in the field's axes
    spin: float = 0.0
    has_ball: bool = False  # the ball touches its kicker
    unseen: float = 0.0  # seconds since a camera saw it

    @property
    def name(self) -> str:
        return robot_name(self.team, self.id)


class Scene(NamedTuple):
    """One instant in vision's axes: the tracker's estimate, or the simulator's truth."""

    time: float
    ball: Ball
    robots: tuple[Robot, ...]


class Placement(NamedTuple):
    """What a simulator should teleport, as the umpire or a dragging hand asks."""

    ball: Ball | None = None
    robots: tuple[Robot, ...] = ()
