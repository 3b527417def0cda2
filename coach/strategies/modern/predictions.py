"""What attack and defence both need each tick: who can intercept the ball, and when."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.model.world import World
from coach.strategies.modern.interception import interceptions
from coach.strategies.modern.pass_correction import PassCorrection
from coach.strategies.modern.specs import Specs, Table, specs_of
from coach.teams import Team

MOVING_BALL = 0.35  # m/s: faster than this, a ball is received rather than fetched
SHOT_SPEED = 1.0


class Interception(NamedTuple):
    time: float
    point: Vec
    ball_speed: float
    hurried: bool  # the robot cannot be at rest there in time


def table_of(robots: Sequence[Robot]) -> Table:
    rows = [(*robot.position, *robot.velocity) for robot in robots]
    return np.array(rows, dtype=np.float64).reshape(-1, 4)


class Predictions:
    def __init__(self) -> None:
        self.specs = Specs()
        self.correction = PassCorrection()
        self.rating_inputs = table_of(()), self.specs  # the opponents and the specs
        self.shooting_at = -inf  # when the attack last meant to shoot with the first touch
        self._world: World | None = None
        self._interceptions: dict[tuple[Team, int], Interception] = {}
        interceptions((0.0,) * 6, *self.rating_inputs)  # compile now, before any robot moves

    def update(self, world: World) -> None:
        if world is self._world:
            return
        strength = self.correction.strength
        self.correction.watch(world)
        if self._world is None or self.correction.strength != strength:
            self.specs = specs_of(world, self.correction.strength)
        self._world, self._interceptions = world, {}
        self.rating_inputs = table_of(world.theirs), self.specs

    def their_time(self) -> float:
        """Seconds until the first opponent can be at the ball."""
        assert self._world is not None
        return min((self.interception(robot).time for robot in self._world.theirs), default=inf)

    def interception(self, robot: Robot) -> Interception:
        """The earliest that a robot of either team can be at the ball."""
        world = self._world
        assert world is not None
        if not self._interceptions:
            ball = world.ball
            flight = (*ball.position, *ball.velocity, ball.height, ball.climb)
            rows = interceptions(flight, table_of(world.robots), self.specs).tolist()
            self._interceptions = {
                (other.team, other.id): Interception(time, Vec(x, y), speed, hurried > 0)
                for other, (time, x, y, speed, hurried) in zip(world.robots, rows, strict=True)
            }
        return self._interceptions[robot.team, robot.id]
