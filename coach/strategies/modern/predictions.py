"""What attack and defence both need each tick: who can intercept the ball, and when."""

from math import inf
from typing import NamedTuple

import numpy as np

from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.model.world import World
from coach.settings.modern import ModernParameters
from coach.strategies.modern.interception import interceptions
from coach.strategies.modern.specs import Specs, specs_of, their_acceleration

MOVING_BALL = 0.35  # m/s: faster than this, a ball is received rather than fetched
SHOT_SPEED = 1.0


class Interception(NamedTuple):
    time: float
    point: Vec
    ball_speed: float
    hurried: bool  # the robot cannot be at rest there in time


class Predictions:
    def __init__(self) -> None:
        self.parameters = ModernParameters()
        self.ours = self.opponents = self._robots = np.zeros((0, 6))
        self.shooting_at = -inf  # when the attack last meant to shoot with the first touch
        self._world: World | None = None
        self._specs: dict[tuple[int, int], Specs] = {}
        self._interceptions: list[list[float]] = []  # ours, then theirs
        interceptions((0.0,) * 7, self._robots, Specs())  # compile now, before any robot moves

    def update(self, world: World, parameters: ModernParameters) -> None:
        """Once a tick, before anything is asked."""
        last = self._world
        if last and (world.estimates is not last.estimates or parameters is not self.parameters):
            self._specs = {}
        self._world, self.parameters, self._interceptions = world, parameters, []
        # For each robot: position, velocity, top speed and acceleration.
        numbers: list[float] = []
        for robot in world.ours:
            limits = world.limits_of(robot)
            numbers += *robot.position, *robot.velocity, limits.max_speed, limits.max_acceleration
        theirs = world.estimates.opponent_speed.value, their_acceleration(world)
        for robot in world.theirs:
            numbers += *robot.position, *robot.velocity, *theirs
        robots = self._robots = np.array(numbers, np.float64).reshape(-1, 6)
        self.ours, self.opponents = robots[: len(world.ours)], robots[len(world.ours) :]

    def specs(self, robot: Robot, receiver: Robot | None = None) -> Specs:
        """For one of our robots with the ball, which passes to `receiver` or else keeps it."""
        assert self._world is not None
        key = robot.id, (receiver or robot).id
        if key not in self._specs:
            self._specs[key] = specs_of(self._world, robot, receiver or robot, self.parameters)
        return self._specs[key]

    def interception(self, robot: Robot) -> Interception:
        """The earliest that one of our robots can be at the ball."""
        assert self._world is not None
        return _interception(self._rows()[self._world.ours.index(robot)])

    def their_interception(self) -> Interception:
        """The earliest that any opponent can."""
        assert self._world is not None
        never = [inf, *self._world.ball.position, 0.0, 0.0]
        return _interception(min(self._rows()[len(self.ours) :], default=never))

    def _rows(self) -> list[list[float]]:
        if not self._interceptions:
            assert self._world is not None
            ball, specs = self._world.ball, self.specs(self._world.ours[0])
            flight = (*ball.position, *ball.velocity, ball.height, ball.climb, ball.sliding)
            self._interceptions = interceptions(flight, self._robots, specs).tolist()
        return self._interceptions


def _interception(row: list[float]) -> Interception:
    time, x, y, speed, hurried = row
    return Interception(time, Vec(x, y), speed, hurried > 0)
