"""One tick's robots as arrays, and their races to the ball, shared by attack and defence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from coach.geometry import Vec
from coach.scene import Robot
from coach.strategies.modern.interception import meetings
from coach.strategies.modern.model import Model, Table, model_of
from coach.world import World


class Meeting(NamedTuple):
    time: float
    point: Vec
    ball_speed: float


def table_of(robots: Sequence[Robot]) -> Table:
    rows = [(*robot.position, *robot.velocity) for robot in robots]
    return np.array(rows, dtype=np.float64).reshape(-1, 4)


class Foresight:
    def __init__(self) -> None:
        self.model = Model()
        self.rivals = table_of(())
        self._world: World | None = None
        self._meetings: list[list[float]] | None = None
        meetings((0.0,) * 6, self.rivals, self.model)  # compile now, before any robot moves

    def look(self, world: World) -> None:
        if world is self._world:
            return
        if self._world is None:
            self.model = model_of(world)
        self._world, self._meetings = world, None
        self.rivals = table_of(world.theirs)

    def meeting(self, robot: Robot) -> Meeting:
        """The earliest that a robot of either team can be at the ball."""
        world = self._world
        assert world is not None
        if self._meetings is None:
            position, velocity, height, climb, _ = world.ball
            flight = (*position, *velocity, height, climb)
            self._meetings = meetings(flight, table_of(world.robots), self.model).tolist()
        time, x, y, speed = self._meetings[world.robots.index(robot)]
        return Meeting(time, Vec(x, y), speed)
