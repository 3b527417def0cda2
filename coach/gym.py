"""Environments for reinforcement learning. Importing this registers them with Gymnasium.

Each loads when it is first made. See docs/learning.md.
"""

from typing import Any

from coach.errors import install_hint
from coach.positioning.rules import Task

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"coach.gym needs Gymnasium: {install_hint('gym')}") from error

gymnasium.register(
    "coach/Football-v0",
    entry_point="drivers.environments.football.gymnasium_envs:FootballEnv",
    vector_entry_point="drivers.environments.football.gymnasium_envs:FootballVectorEnv",
)
for _task in Task:
    gymnasium.register(
        f"coach/{_task}-v0",
        entry_point="drivers.environments.positioning:PositioningEnv",
        vector_entry_point="drivers.environments.positioning:PositioningVectorEnv",
        kwargs={"task": _task.value},
    )


def parallel_env(**options: Any) -> Any:
    """Football as a PettingZoo parallel environment. The task is a match unless you name one."""
    from drivers.environments.football.pettingzoo_env import FootballParallelEnv

    return FootballParallelEnv(**options)


def sb3_env(num_envs: int, **options: Any) -> Any:
    """Football as a vector environment of Stable-Baselines3."""
    from drivers.environments.football.stable_baselines_env import FootballVecEnv

    return FootballVecEnv(num_envs, **options)
