"""The vector form for Stable-Baselines3, whose interface differs from Gymnasium's."""

from typing import Any

import numpy as np
from stable_baselines3.common.vec_env import VecEnv

from coach.learning.options import Options
from drivers.environments.football.games import Games, Observations


class FootballVecEnv(VecEnv):  # type: ignore[misc]
    """An episode that ends starts again within the same step, and is reported for the log."""

    def __init__(self, num_envs: int, **options: Any) -> None:
        games = self._games = Games(num_envs, Options.parse(**options))
        self.render_mode = None
        super().__init__(num_envs, games.observation_space, games.action_space)

    def reset(self) -> Observations:
        self._games.reset(np.random.default_rng(self._seeds[0]))
        self._reset_seeds()
        self._returns, self._lengths = np.zeros(self.num_envs), np.zeros(self.num_envs, int)
        return self._games.observe()

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> Any:
        step = self._games.step(self._actions)
        observations, ended = self._games.observe(), step.terminated | step.truncated
        self._returns += step.rewards
        self._lengths += 1
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for field in ended.nonzero()[0].tolist():
            infos[field] = {
                "terminal_observation": observations[field],
                "TimeLimit.truncated": bool(step.truncated[field]),
                "episode": {"r": self._returns[field], "l": self._lengths[field]},
            }
            if not self._games.options.is_match:
                infos[field]["is_success"] = bool(step.results[field] > 0)
        if ended.any():
            self._returns[ended] = self._lengths[ended] = 0
            self._games.restart(ended)
            observations = self._games.observe()
        return observations, step.rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        pass

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        raise AttributeError(f"the fields are arrays, with no method {method_name} of their own")

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        """It reports episodes as a `Monitor` would."""
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]
