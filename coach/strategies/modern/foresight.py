"""One tick's robots as arrays, and their races to the ball, shared by attack and defence."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.model.world import World
from coach.strategies.modern.gauge import KickGauge
from coach.strategies.modern.interception import meetings
from coach.strategies.modern.model import Model, Table, model_of
from coach.teams import Team

MOVING_BALL = 0.35  # m/s: faster than this, a ball is received rather than fetched
SHOT_SPEED = 1.0


class Meeting(NamedTuple):
    time: float
    point: Vec
    ball_speed: float
    hurried: bool  # the robot cannot be at rest there in time


def table_of(robots: Sequence[Robot]) -> Table:
    rows = [(*robot.position, *robot.velocity) for robot in robots]
    return np.array(rows, dtype=np.float64).reshape(-1, 4)


class Foresight:
    def __init__(self) -> None:
        self.model = Model()
        self.gauge = KickGauge()
        self.rivals = table_of(())
        self.shooting_at = -inf  # when the attack last meant to shoot with the first touch
        self._world: World | None = None
        self._meetings: dict[tuple[Team, int], Meeting] = {}
        meetings((0.0,) * 6, self.rivals, self.model)  # compile now, before any robot moves

    def look(self, world: World) -> None:
        if world is self._world:
            return
        strength = self.gauge.strength
        self.gauge.watch(world)
        if self._world is None or self.gauge.strength != strength:
            self.model = model_of(world, self.gauge.strength)
        self._world, self._meetings = world, {}
        self.rivals = table_of(world.theirs)

    def their_time(self) -> float:
        assert self._world is not None
        return min((self.meeting(robot).time for robot in self._world.theirs), default=inf)

    def meeting(self, robot: Robot) -> Meeting:
        """The earliest that a robot of either team can be at the ball."""
        world = self._world
        assert world is not None
        if not self._meetings:
            position, velocity, height, climb, _ = world.ball
            rows = meetings(
                (*position, *velocity, height, climb), table_of(world.robots), self.model
            )
            for other, (time, x, y, speed, hurried) in zip(
                world.robots, rows.tolist(), strict=True
            ):
                self._meetings[other[:2]] = Meeting(time, Vec(x, y), speed, hurried > 0)
        return self._meetings[robot[:2]]
