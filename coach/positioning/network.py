"""The Q-network, written once for NumPy (playing) and JAX (training).

Its input is four one-hot 9 x 9 planes. Multiplying by such a plane picks one row of a matrix, so
the planes are passed as cell numbers. The three robots that stand still go through the hidden
layers, which rate stepping into each of the 81 cells. The mover's plane then picks its four
Q-values from that map, so one pass serves a whole game.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from coach.positioning import grid
from coach.positioning.grid import Floats
from coach.positioning.rules import OBJECTIVE_REWARD, Boards

Array: TypeAlias = Any  # NumPy's or JAX's
Weights: TypeAlias = Mapping[str, Array]

OPPONENTS = 2
LAYERS = ("hidden1", "hidden2", "output")


def shapes(embedding: int, hidden: int) -> dict[str, tuple[int, ...]]:
    cells = grid.CELLS + 1
    widths = (embedding, hidden, hidden, grid.CELLS)
    table: dict[str, tuple[int, ...]] = {"mate": (cells, embedding), "opponent": (cells, embedding)}
    for layer, inputs, outputs in zip(LAYERS, widths, widths[1:], strict=False):
        table |= {layer: (inputs, outputs), f"{layer}_bias": (outputs,)}
    return table


def forward(weights: Weights, layouts: Array) -> Array:
    """[board, cell]: the Q-value of any move that steps into the cell."""
    xp = layouts.__array_namespace__()
    # The games are the same upside down, so the network only ever sees the teammate low.
    flip = xp.asarray(grid.ROW)[layouts[:, :1]] > grid.MIDDLE
    layouts = xp.where(flip, xp.asarray(grid.MIRRORED)[layouts], layouts)

    # Each opponent meets the teammate alone first: that pair decides which passes it cuts.
    mate = weights["mate"][layouts[:, 0]]
    first, second = (weights["opponent"][layouts[:, index]] for index in (1, 2))
    signal = xp.maximum(mate + first, 0) + xp.maximum(mate + second, 0)
    for layer in LAYERS:
        # For one board einsum avoids BLAS, whose threads can stall a tick on a busy machine.
        matrix = weights[layer]
        signal = xp.einsum("bi,io->bo", signal, matrix) if len(signal) == 1 else signal @ matrix
        signal += weights[f"{layer}_bias"]
        if layer != "output":
            signal = xp.maximum(signal, 0)

    maps = (signal * OBJECTIVE_REWARD).reshape(-1, grid.SIDE, grid.SIDE)
    maps = xp.where(flip[..., None], maps[..., ::-1], maps).reshape(-1, grid.CELLS)
    return xp.concat([maps, xp.zeros_like(maps[:, :1])], axis=1)  # NOWHERE is never entered


class Agent:
    """A trained network as a player."""

    def __init__(self, weights: Weights) -> None:
        self._weights = {name: np.asarray(array, np.float32) for name, array in weights.items()}

    def __call__(self, boards: Boards) -> Floats:
        values: Floats = forward(self._weights, boards.layouts)
        return values
