"""The 9 x 9 grid, measured on the 2.7 x 2.0 m field. Cell number = 9 * column + row."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float32]

SIDE = 9
MIDDLE = SIDE // 2
CELLS = SIDE * SIDE
# One more "cell", where a missing robot stands and where a step off the grid leads. With it,
# every table can be indexed without a special case.
NOWHERE = CELLS

LENGTH, WIDTH = 2.7, 2.0
COLUMN, ROW = np.divmod(np.arange(CELLS + 1), SIDE)
ON_GRID: Flags = COLUMN < SIDE
X, Y = (COLUMN - MIDDLE) * LENGTH / SIDE, (ROW - MIDDLE) * WIDTH / SIDE

AREA: Flags = (abs(COLUMN - MIDDLE) == MIDDLE) & (abs(ROW - MIDDLE) <= 1)
PLAYABLE: Flags = ON_GRID & ~AREA
TOUCHES_THEIR_AREA: Flags = (COLUMN >= SIDE - 2) & (abs(ROW - MIDDLE) <= 2)

ACTIONS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


def _cell(column: Ints, row: Ints) -> Ints:
    exists = ON_GRID & (column >= 0) & (column < SIDE) & (row >= 0) & (row < SIDE)
    return np.where(exists, column * SIDE + row, NOWHERE)


# [cell, action]: the cell that the action aims at.
NEIGHBOURS: Ints = np.stack([_cell(COLUMN + dx, ROW + dy) for dx, dy in ACTIONS.values()], axis=1)
# [cell]: its image with up and down exchanged.
MIRRORED: Ints = _cell(COLUMN, SIDE - 1 - ROW)
# [cell, cell]: the straight distance, counted in cells.
CELLS_APART = np.hypot(COLUMN[:, None] - COLUMN, ROW[:, None] - ROW)


@cache
def shot_gaps() -> Floats:
    """[robot, cell]: metres from the robot to the line from the cell to their goal's centre."""
    return _gaps(complex(LENGTH / 2, 0))


@cache
def pass_gaps() -> Floats:
    """[carrier, robot, cell]: metres from the robot to the line from the carrier to the cell."""
    return np.stack([_gaps(carrier) for carrier in X + 1j * Y])


def _gaps(end: complex) -> Floats:
    centres = X + 1j * Y - end
    robots, lines = centres[:, None], centres[None, :]
    along = (robots * lines.conj()).real / np.maximum(abs(lines) ** 2, 1e-12)
    gaps: Floats = abs(robots - along.clip(0, 1) * lines).astype(np.float32)
    gaps[NOWHERE] = np.inf
    return gaps
