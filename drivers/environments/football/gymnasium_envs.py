"""`coach/Football-v0`, single and vectorised."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from coach.errors import InputError
from coach.learning.options import Options
from coach.learning.state import Flags, Numbers
from drivers.environments.football.games import Games, Observations

Info = dict[str, Any]

METADATA: Info = {"render_modes": ["rgb_array"], "render_fps": 15}


def metadata(games: Games, render_mode: str | None) -> Info:
    if render_mode not in (None, *METADATA["render_modes"]):
        raise InputError(f'render_mode can only be "rgb_array", not {render_mode!r}')
    rate = games.settings.simulator.rate / games.options.ticks_per_step
    return METADATA | {"render_fps": max(round(rate), 1)}


class FootballEnv(gymnasium.Env[Observations, Any]):
    metadata = METADATA

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        games = self._games = Games(1, Options.parse(**options))
        self.metadata, self.render_mode = metadata(games, render_mode), render_mode
        self.observation_space, self.action_space = games.observation_space, games.action_space
        self._rng: np.random.Generator | None = None

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        super().reset(seed=seed)
        if self._rng is self.np_random:
            self._games.restart(np.ones(1, np.bool_))
        else:
            self._rng = self.np_random
            self._games.reset(self._rng)
        return self._games.observe()[0], {}

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, Info]:
        step = self._games.step(action)
        ends = step.terminated.item(), step.truncated.item()
        return self._games.observe()[0], step.rewards.item(), *ends, {"result": step.results.item()}

    def render(self) -> Any:
        return self._games.picture(0) if self.render_mode else None


class FootballVectorEnv(VectorEnv[Observations, Any, NDArray[Any]]):
    """Many fields, stepped as arrays. An episode that ends starts again on the next step."""

    def __init__(self, num_envs: int, render_mode: str | None = None, **options: Any) -> None:
        games = self._games = Games(num_envs, Options.parse(**options))
        self.num_envs, self.render_mode = num_envs, render_mode
        self.metadata = metadata(games, render_mode) | {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_observation_space = games.observation_space
        self.single_action_space = games.action_space
        self.observation_space = batch_space(games.observation_space, num_envs)
        self.action_space = batch_space(games.action_space, num_envs)
        self._ended: Flags | None = None

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        super().reset(seed=seed)
        self._games.reset(self.np_random)
        self._ended = np.zeros(self.num_envs, np.bool_)
        return self._games.observe(), {}

    def step(self, actions: Any) -> tuple[Observations, Numbers, Flags, Flags, Info]:
        if self._ended is None:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        step = self._games.step(actions, self._ended)
        self._ended = step.terminated | step.truncated
        info = {"result": step.results, "_result": np.ones(self.num_envs, np.bool_)}
        return self._games.observe(), step.rewards, step.terminated, step.truncated, info

    def render(self) -> Any:
        return tuple(map(self._games.picture, range(self.num_envs))) if self.render_mode else None
