"""The replay memory."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.positioning import grid
from coach.positioning.grid import Flags, Floats, Ints

UNTRIED = 0  # no move earns this
# A board's priority is the least, plus its largest error up to a limit. New boards start there.
LEAST_PRIORITY, ERROR_LIMIT = 0.1, 4.0


class Experience(NamedTuple):
    """Moves that were played, filed by board and by the cell that they stepped into.

    That cell is the next state, so one row holds up to 81 transitions.
    """

    layouts: Ints
    free: Flags  # to mask the next state's moves
    rewards: NDArray[np.int8]  # UNTRIED where no mover went
    ended: Flags

    @staticmethod
    def blank(boards: int) -> "Experience":
        cells = (boards, grid.CELLS + 1)
        return Experience(
            np.zeros((boards, 3), np.intp),
            np.zeros(cells, np.bool_),
            np.full(cells, UNTRIED, np.int8),
            np.zeros(cells, np.bool_),
        )


class Memory(NamedTuple):
    """A ring of boards, replayed in proportion to how wrong the network last was about them."""

    experience: Experience
    priorities: Floats

    @staticmethod
    def blank(boards: int) -> "Memory":
        return Memory(Experience.blank(boards), np.zeros(boards, np.float32))

    def store(self, position: int, new: Experience) -> None:
        slots = (position + np.arange(len(new.layouts))) % len(self.priorities)
        for table, rows in zip(self.experience, new, strict=True):
            table[slots] = rows
        self.rate(slots, ERROR_LIMIT)

    def rate(self, slots: Ints, errors: Floats | float) -> None:
        self.priorities[slots] = LEAST_PRIORITY + np.minimum(errors, ERROR_LIMIT)

    def sample(self, shape: tuple[int, int], rng: np.random.Generator) -> tuple[Ints, Experience]:
        chances = self.priorities.astype(np.float64)
        slots = rng.choice(len(chances), shape, p=chances / chances.sum())
        return slots, Experience._make(table[slots] for table in self.experience)
