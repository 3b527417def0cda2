"""Choosing moves from the value of stepping into each cell."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from coach.positioning import grid
from coach.positioning.grid import Floats, Ints
from coach.positioning.rules import Boards, rows

# Gives [board, cell]: what stepping into the cell is worth. A network, or the exact search.
Player: TypeAlias = Callable[[Boards], Floats]


def best_actions(boards: Boards, values: Floats, movers: Ints) -> Ints:
    """[board, mover]: the best-rated move of those that bump into nothing."""
    q = values[rows(movers)[..., None], grid.NEIGHBOURS[movers]]
    actions: Ints = np.where(boards.legal(movers), q, -np.inf).argmax(axis=-1)
    return actions
