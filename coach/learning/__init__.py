"""Football for reinforcement learning: tasks, observations, actions, and a policy as a skill.

Training and a match both build a policy's observation here, so it is the same in both.
"""

from coach.learning.observation import observe
from coach.learning.policy import Policy
from coach.learning.state import State
from coach.learning.tasks import Starts, Task

__all__ = ["Policy", "Starts", "State", "Task", "observe"]
