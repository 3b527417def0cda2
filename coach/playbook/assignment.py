"""Giving posts to robots so that all are filled soonest."""

from collections.abc import Mapping, Sequence
from math import inf

import lap
import numpy as np

from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.bang_bang import time_to_reach
from coach.playbook.plans import Post

Duty = int | str  # the id of the opponent that is marked, or a name

_CREDIT = 0.3  # seconds, for the robot that has a duty already
_URGENCY = 0.75  # the weight of a duty's time, over that of the one before it
_PERIOD = 0.1  # seconds between assignments, while robots and duties stay the same


class Assignment:
    def __init__(self) -> None:
        self._duties: dict[int, Duty] = {}  # by robot id
        self._made = -inf
        self._made_for: tuple[list[int], set[Duty]] = ([], set())
        time_to_reach((0.0,) * 4, 1.0, 1.0, 1.0, 1.0)  # compile now, before any robot moves

    def assign(
        self, world: World, robots: Sequence[Robot], posts: Mapping[Duty, Post]
    ) -> dict[int, Post]:
        """The first posts count most in a least sum of squared times. Spare robots get none."""
        return {number: posts[duty] for number, duty in self.duties(world, robots, posts).items()}

    def duties(
        self, world: World, robots: Sequence[Robot], posts: Mapping[Duty, Post]
    ) -> dict[int, Duty]:
        if len(robots) == 1 or not posts:
            return dict(zip((robot.id for robot in robots), posts, strict=False))
        occasion = [robot.id for robot in robots], set(posts)
        if not 0 <= world.time - self._made <= _PERIOD or occasion != self._made_for:
            self._solve(world, robots, posts)
            self._made, self._made_for = world.time, occasion
        return self._duties

    def _solve(self, world: World, robots: Sequence[Robot], posts: Mapping[Duty, Post]) -> None:
        costs, duties = [self._times(world, robot, posts) for robot in robots], list(posts)
        slots = lap.lapjv(np.square(costs), extend_cost=True, return_cost=False)[0].tolist()
        self._duties = {r.id: duties[n] for r, n in zip(robots, slots, strict=True) if n >= 0}

    def _times(self, world: World, robot: Robot, posts: Mapping[Duty, Post]) -> list[float]:
        limits, state = world.limits_of(robot), (*robot.position, *robot.velocity)
        times = []
        for rank, (duty, post) in enumerate(posts.items()):
            x, y = map(float, post.spot)  # whole numbers would be compiled for, during the match
            time = time_to_reach(state, x, y, limits.max_speed, limits.max_acceleration)
            times.append(_URGENCY**rank * (time + _CREDIT * (self._duties.get(robot.id) != duty)))
        return times
