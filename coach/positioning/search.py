"""The exact solution, by breadth-first search outwards from the objective."""

import numpy as np

from coach.positioning import grid
from coach.positioning.grid import Floats
from coach.positioning.rules import MAX_MOVES, Boards


def fewest_moves(boards: Boards) -> Floats:
    """[board, cell]: the moves that a mover there needs; inf if it cannot win in time."""
    # Cells come first here, so that looking up neighbours copies whole rows.
    free, reached = boards.free.T.copy(), boards.objective.T.copy()
    moves = np.where(reached, np.float32(0), np.float32(np.inf))
    frontier = reached
    for count in range(1, MAX_MOVES + 1):
        frontier = (frontier & free).take(grid.NEIGHBOURS.T, axis=0).any(axis=0) & ~reached
        if not frontier.any():
            break
        moves[frontier] = count
        reached |= frontier
    return moves.T


def exact_values(boards: Boards) -> Floats:
    """[board, cell]: the exact value of stepping into the cell."""
    return -np.minimum(fewest_moves(boards), MAX_MOVES + 1)
