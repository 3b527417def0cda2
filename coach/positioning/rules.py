"""The rules of the games, for many boards at once.

Only the mover moves. The other robots are a *layout*: one row of cells, the teammate's first and
then any number of opponents'. Tables about layouts are indexed [board, cell].
"""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from coach.errors import InputError
from coach.positioning import grid
from coach.positioning.grid import Flags, Floats, Ints

MOVE_REWARD, BUMP_REWARD, OBJECTIVE_REWARD = -1, -3, 10
MAX_MOVES = 20

OPPOSING_HALF = 0.1  # metres, as are the clearances
SHOT_CLEARANCE = 0.17
SUPPORT_SHOT_CLEARANCE = 0.25
PASS_CLEARANCE = 0.2
SUPPORT_CELLS = 3


class Task(StrEnum):
    SHOOT = "shoot"
    SUPPORT = "support"
    SHOOT_ANYWHERE = "shoot-anywhere"  # shoot without the opposing-half condition

    @staticmethod
    def named(name: str) -> "Task":
        try:
            return Task(name.lower())
        except ValueError:
            raise InputError(f"no task is called {name}; choose from {', '.join(Task)}") from None


def clearance(task: Task, layouts: Ints) -> Floats:
    """Metres to spare on each cell's lines: negative if blocked, -inf if the cell never counts."""
    shot = grid.shot_gaps()[layouts].min(axis=1)
    if task is Task.SUPPORT:
        carriers = layouts[:, :1]
        lane = grid.pass_gaps()[carriers, layouts[:, 1:]].min(axis=1, initial=np.inf)
        spare = np.minimum(shot - SUPPORT_SHOT_CLEARANCE, lane - PASS_CLEARANCE)
        counts = grid.CELLS_APART[layouts[:, 0]] >= SUPPORT_CELLS
    else:
        spare = shot - SHOT_CLEARANCE
        counts = ~grid.TOUCHES_THEIR_AREA
        if task is Task.SHOOT:
            counts &= grid.X > OPPOSING_HALF
    return np.where(counts & grid.PLAYABLE, spare, -np.inf)


class Outcome(NamedTuple):
    movers: Ints
    rewards: Ints
    reached: Flags


class Boards(NamedTuple):
    """Layouts, with the cells that the mover may enter and those that win."""

    layouts: Ints
    free: Flags
    objective: Flags

    @staticmethod
    def of(task: Task, layouts: Ints) -> "Boards":
        free = np.repeat(grid.PLAYABLE[None], len(layouts), axis=0)
        free[rows(layouts), layouts] = False
        return Boards(layouts, free, clearance(task, layouts) > 0)

    def legal(self, movers: Ints) -> Flags:
        """[board, mover, action]: the moves that bump into nothing."""
        return self.free[rows(movers)[..., None], grid.NEIGHBOURS[movers]]

    def step(self, movers: Ints, actions: Ints) -> Outcome:
        """Play one move. Arrays are [board, mover]: movers on one board do not see each other."""
        board, aims = rows(movers), grid.NEIGHBOURS[movers, actions]
        moved, reached = self.free[board, aims], self.objective[board, aims]
        rewards = np.where(reached, OBJECTIVE_REWARD, np.where(moved, MOVE_REWARD, BUMP_REWARD))
        return Outcome(np.where(moved, aims, movers), rewards, reached)


def rows(table: Ints | Flags | Floats) -> Ints:
    """Row numbers as a column, to pick different cells from each board."""
    return np.arange(len(table))[:, None]


def winning_score(moves: int) -> int:
    """The total reward of a game won in `moves` moves without a bump."""
    return OBJECTIVE_REWARD + MOVE_REWARD * (moves - 1)
