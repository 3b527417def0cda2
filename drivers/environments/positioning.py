"""The games as Gymnasium environments."""

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from coach.positioning import grid
from coach.positioning.dealing import deal, pick
from coach.positioning.grid import Flags, Ints
from coach.positioning.rules import MAX_MOVES, Boards, Task, rows
from drivers.positioning.picture import draw_board

Planes: TypeAlias = NDArray[np.int8]
Info: TypeAlias = dict[str, Any]

# A layout lists teammate, keeper, defender; the planes are mover, keeper, defender, teammate.
PLANE_OF_LAYOUT = np.array([3, 1, 2])


class PositioningVectorEnv(VectorEnv[Planes, Ints, NDArray[Any]]):
    """Many games, stepped as arrays. A game that ends starts again on the next step.

    With `movers_per_board` above 1, so many consecutive games share the three robots that stand
    still. Those stay until `reset`, and a game that ends starts again from another cell.
    """

    def __init__(
        self, num_envs: int, task: str, movers_per_board: int = 1, free_form: float = 0.0
    ) -> None:
        if num_envs % movers_per_board:
            raise ValueError("num_envs must be a multiple of movers_per_board")
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_observation_space = gymnasium.spaces.MultiBinary((4, grid.SIDE, grid.SIDE))
        self.single_action_space = gymnasium.spaces.Discrete(len(grid.ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._task, self._free_form = Task(task), free_form
        self._shape = (num_envs // movers_per_board, movers_per_board)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        super().reset(seed=seed)
        dealt = deal(self._task, self._shape[0], self.np_random, self._free_form)
        self.boards = Boards.of(self._task, dealt.layouts)
        self.movers = self._other_starts()  # [board, mover]
        self.movers[:, 0] = dealt.movers
        self._moves = np.zeros(self._shape, np.intp)
        self._ended: Flags = np.zeros(self._shape, np.bool_)
        return self._observe()

    def step(self, actions: Ints) -> tuple[Planes, NDArray[Any], Flags, Flags, Info]:
        outcome = self.boards.step(self.movers, np.reshape(actions, self._shape))
        playing = ~self._ended
        self.movers = outcome.movers
        self._moves = (self._moves + 1) * playing
        if self._ended.any():
            self._restart(self._ended)
        rewards = np.where(playing, outcome.rewards, 0.0)
        terminated = playing & outcome.reached
        truncated = ~terminated & (self._moves >= MAX_MOVES)
        self._ended = terminated | truncated
        planes, info = self._observe()
        return planes, rewards.ravel(), terminated.ravel(), truncated.ravel(), info

    def _restart(self, ended: Flags) -> None:
        if self._shape[1] > 1:
            self.movers = np.where(ended, self._other_starts(), self.movers)
            return
        dealt = deal(self._task, int(ended.sum()), self.np_random, self._free_form)
        self.movers[ended] = dealt.movers
        for table, fresh in zip(self.boards, Boards.of(self._task, dealt.layouts), strict=True):
            table[ended[:, 0]] = fresh

    def _other_starts(self) -> Ints:
        return pick(self.boards.free & ~self.boards.objective, self._shape[1], self.np_random)

    def _observe(self) -> tuple[Planes, Info]:
        layouts = self.boards.layouts
        standing = np.zeros((len(layouts), 4, grid.CELLS + 1), np.int8)
        standing[rows(layouts), PLANE_OF_LAYOUT, layouts] = 1
        planes = np.repeat(standing[..., : grid.CELLS], self._shape[1], axis=0)
        planes[np.arange(self.num_envs), 0, self.movers.ravel()] = 1
        mask = self.boards.legal(self.movers).reshape(self.num_envs, -1).view(np.int8)
        return planes.reshape(-1, 4, grid.SIDE, grid.SIDE), {"action_mask": mask}


class PositioningEnv(gymnasium.Env[Planes, np.int64]):
    """One game. `info["action_mask"]` marks the moves that bump into nothing."""

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(self, task: str, render_mode: str | None = None) -> None:
        self._game = PositioningVectorEnv(1, task)
        self.observation_space = self._game.single_observation_space
        self.action_space = self._game.single_action_space
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        super().reset(seed=seed)
        self._game.np_random = self.np_random
        planes, info = self._game.reset()
        return planes[0], _first(info)

    def step(self, action: np.int64) -> tuple[Planes, float, bool, bool, Info]:
        if not self.action_space.contains(action):
            raise ValueError(f"the actions are 0 to 3 ({', '.join(grid.ACTIONS)}), not {action!r}")
        planes, rewards, terminated, truncated, info = self._game.step(np.array([action]))
        return planes[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), _first(info)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return draw_board(self._game.boards, self._game.movers[0].tolist())


def _first(info: Info) -> Info:
    return {key: values[0] for key, values in info.items()}
