"""What attack and defence both need each tick: who can intercept the ball, and when."""

from math import inf
from typing import NamedTuple

import numpy as np

from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.model.world import World
from coach.strategies.modern.interception import interceptions
from coach.strategies.modern.specs import Specs, Table, specs_of, their_acceleration
from coach.teams import Team

MOVING_BALL = 0.35  # m/s: faster than this, a ball is received rather than fetched
SHOT_SPEED = 1.0


class Interception(NamedTuple):
    time: float
    point: Vec
    ball_speed: float
    hurried: bool  # the robot cannot be at rest there in time


class Predictions:
    def __init__(self) -> None:
        self.opponents: Table = np.zeros((0, 4))
        self.shooting_at = -inf  # when the attack last meant to shoot with the first touch
        self._world: World | None = None
        self._specs: dict[tuple[int, int], Specs] = {}
        self._interceptions: dict[tuple[Team, int], Interception] = {}
        interceptions((0.0,) * 7, np.zeros((0, 6)), Specs())  # compile now, before any robot moves

    def update(self, world: World) -> None:
        if world is self._world:
            return
        if self._world and world.estimates is not self._world.estimates:
            self._specs = {}
        self._world, self._interceptions = world, {}
        rows = [(*robot.position, *robot.velocity) for robot in world.theirs]
        self.opponents = np.array(rows, dtype=np.float64).reshape(-1, 4)

    def specs(self, robot: Robot, receiver: Robot | None = None) -> Specs:
        """For one of our robots with the ball, which passes to `receiver` or else keeps it."""
        assert self._world is not None
        key = robot.id, (receiver or robot).id
        if key not in self._specs:
            self._specs[key] = specs_of(self._world, robot, receiver or robot)
        return self._specs[key]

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
            flight = (*ball.position, *ball.velocity, ball.height, ball.climb, ball.sliding)
            table = np.array([_runner(world, other) for other in world.robots], dtype=np.float64)
            rows = interceptions(flight, table, self.specs(world.ours[0])).tolist()
            self._interceptions = {
                (other.team, other.id): Interception(time, Vec(x, y), speed, hurried > 0)
                for other, (time, x, y, speed, hurried) in zip(world.robots, rows, strict=True)
            }
        return self._interceptions[robot.team, robot.id]


def _runner(world: World, robot: Robot) -> tuple[float, ...]:
    """Its position, velocity, top speed and acceleration."""
    if robot.team is world.team:
        limits = world.limits_of(robot)
        return *robot.position, *robot.velocity, limits.max_speed, limits.max_acceleration
    speed = world.estimates.opponent_speed.value
    return *robot.position, *robot.velocity, speed, their_acceleration(world)
