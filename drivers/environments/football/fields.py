"""What an environment needs from the simulated fields that it steps."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.errors import InputError
from coach.learning.options import Options
from coach.learning.state import COLUMNS, OTHERS, Flags, Numbers
from coach.learning.tasks import Starts
from coach.settings import Settings
from coach.snapshot import Snapshot
from coach.teams import Team


class Agent(NamedTuple):
    team: Team
    id: int

    @property
    def name(self) -> str:
        return f"{self.team}{self.id}"


class Fields(ABC):
    """`count` fields. Each has the same `robots`, in the order of a start, and `agents` of them."""

    MOST: int  # fields

    def __init__(
        self,
        count: int,
        options: Options,
        settings: Settings,
        robots: list[Agent],
        agents: list[Agent],
    ) -> None:
        if not 1 <= count <= self.MOST:
            raise InputError(f"num_envs must be 1 to {self.MOST:,} with these options, not {count}")
        self.options, self.settings, self.robots, self.agents = options, settings, robots, agents
        shape = (count, len(agents))
        # Each [field, agent]. The first two are tables for `State`.
        self.truth = np.zeros((*shape, OTHERS + sum(options.sizes), COLUMNS), np.complex128)
        self.seen = np.zeros_like(self.truth) if options.tracked else self.truth
        self.goals = np.zeros(shape)  # in the last step of a match: scored less conceded
        self.time_is_up = np.zeros(count, np.bool_)
        self.seconds = options.seconds or options.task.seconds(settings)

    @abstractmethod
    def start(self, which: NDArray[np.intp], starts: Starts, rng: np.random.Generator) -> None:
        """Begin a new episode on these fields."""

    @abstractmethod
    def step(self, actions: Numbers, playing: Flags) -> None:
        """Hold the actions, [field, agent], for one step on the fields that are playing."""

    @abstractmethod
    def snapshot(self, field: int) -> Snapshot:
        """For a picture."""
