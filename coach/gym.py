"""Importing this registers the Gymnasium environments. Each loads when it is first made."""

import gymnasium

from coach.positioning.rules import Task

for _task in Task:
    gymnasium.register(
        f"coach/{_task}-v0",
        entry_point="drivers.environments.positioning:PositioningEnv",
        vector_entry_point="drivers.environments.positioning:PositioningVectorEnv",
        kwargs={"task": _task.value},
    )
