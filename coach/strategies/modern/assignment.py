"""Giving posts to robots so that all are filled soonest."""

from collections.abc import Sequence
from math import inf

import lap
import numpy as np

from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.bang_bang import time_to_reach
from coach.playbook.plans import Post

_CREDIT = 0.3  # seconds, for the robot that holds a post already
_PERIOD = 0.1  # seconds between assignments, while robots and posts stay the same


class Assignment:
    def __init__(self) -> None:
        self._slots: dict[int, int] = {}  # each robot's place in the list of posts
        self._made = -inf
        self._made_for: tuple[list[int], int] = ([], 0)
        time_to_reach((0.0,) * 4, 1.0, 1.0, 1.0, 1.0)  # compile now, before any robot moves

    def assign(self, world: World, robots: Sequence[Robot], posts: list[Post]) -> dict[int, Post]:
        """The squared travel times add up to the least. Robots left over get no post."""
        if len(robots) == 1 or not posts:
            return {robots[0].id: posts[0]} if posts else {}
        occasion = [robot.id for robot in robots], len(posts)
        if world.time - self._made > _PERIOD or occasion != self._made_for:
            self._solve(world, robots, posts)
            self._made, self._made_for = world.time, occasion
        return {number: posts[slot] for number, slot in self._slots.items()}

    def _solve(self, world: World, robots: Sequence[Robot], posts: list[Post]) -> None:
        costs = [self._times(world, robot, posts) for robot in robots]
        slots = lap.lapjv(np.square(costs), extend_cost=True)[1].tolist()
        self._slots = {r.id: slot for r, slot in zip(robots, slots, strict=True) if slot >= 0}

    def _times(self, world: World, robot: Robot, posts: list[Post]) -> list[float]:
        limits, state = world.limits_of(robot), (*robot.position, *robot.velocity)
        return [
            time_to_reach(state, *post.spot, limits.max_speed, limits.max_acceleration)
            + _CREDIT * (self._slots.get(robot.id) != slot)
            for slot, post in enumerate(posts)
        ]
