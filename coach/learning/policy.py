"""A trained policy as a skill."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coach.learning.actions import checked, intent_of
from coach.learning.options import Options
from coach.learning.state import State, table_of
from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World


class Policy:
    """`act` maps one observation to one action. `options` are those that it was trained with."""

    def __init__(self, act: Callable[[NDArray[np.float32]], ArrayLike], **options: Any) -> None:
        self._act, self._options = act, Options.parse(**options)

    def __call__(self, world: World, robot: Robot, target: Vec | None = None) -> Intent:
        """This tick's intent, like any skill's. `target` replaces the task's own."""
        target, choices = self._target(world, target), self._options.actions
        (action,) = checked(self._act(self.observe(world, robot, target)), 1, choices)
        return intent_of(action, choices, world, robot, target)

    def __deepcopy__(self, memo: object) -> "Policy":
        """It keeps no state, so copies of a match share it and its network."""
        return self

    def observe(self, world: World, robot: Robot, target: Vec | None = None) -> NDArray[np.float32]:
        """The robot's observation, as the environment gives it."""
        sizes, settings = self._options.sizes, world.settings
        table = table_of(world.ball, world.robots, robot, sizes, settings)
        targets = np.array([complex(*self._target(world, target))])
        state = State.of(table[None], targets, sizes[0], settings, world.team)
        observation: NDArray[np.float32] = self._options.observe(state)[0]
        return observation

    def _target(self, world: World, given: Vec | None) -> Vec:
        usual = self._options.task.target(world.settings)
        return Vec(usual.real, usual.imag) if given is None else Vec(*given)
