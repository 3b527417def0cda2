"""Football for PettingZoo: each of our robots is an agent, and in self-play each of theirs."""

import copy
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from pettingzoo import ParallelEnv

from coach.errors import InputError
from coach.learning.options import Options
from drivers.environments.football.games import Games
from drivers.environments.football.gymnasium_envs import Info, metadata


class FootballParallelEnv(ParallelEnv):  # type: ignore[misc]
    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        games = self._games = Games(
            1, Options.parse(**{"task": "match", **options}), whole_team=True
        )
        self.metadata = metadata(games, render_mode) | {"name": "football_v0"}
        self.render_mode = render_mode
        self.possible_agents = [agent.name for agent in games.agents]
        self.agents: list[str] = []
        self.observation_spaces = dict.fromkeys(self.possible_agents, games.observation_space)
        # Each its own, as a space keeps the generator that it samples from.
        self.action_spaces = {name: copy.copy(games.action_space) for name in self.possible_agents}
        self._seeded = False

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> tuple[Info, Info]:
        if seed is None and self._seeded:
            self._games.restart(np.ones(1, np.bool_))
        else:
            self._games.reset(np.random.default_rng(seed))
        self._seeded, self.agents = True, list(self.possible_agents)
        return self._by_agent(self._games.observe()), {name: {} for name in self.agents}

    def step(self, actions: Mapping[str, Any]) -> tuple[Info, Info, Info, Info, Info]:
        if not self.agents:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        if set(actions) != set(self.agents):
            raise InputError(f"give an action for each of {self.agents}, not for {list(actions)}")
        step = self._games.step([actions[name] for name in self.agents])
        if step.terminated[0] or step.truncated[0]:
            self.agents = []
        return (
            self._by_agent(self._games.observe()),
            self._by_agent(step.rewards.tolist()),
            self._by_agent(step.terminated.tolist()),
            self._by_agent(step.truncated.tolist()),
            self._by_agent({"result": result} for result in step.results.tolist()),
        )

    def render(self) -> Any:
        return self._games.picture(0) if self.render_mode else None

    def _by_agent(self, values: Any) -> Info:
        return dict(zip(self.possible_agents, values, strict=True))
