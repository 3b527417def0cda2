"""Cells, headings and actions. A cell is one integer, so a step is an addition."""

from enum import IntEnum, StrEnum
from math import hypot

Cell = int

STRIDE = 128
LARGEST_SIDE = STRIDE - 8
_MARGIN = 4  # so that looking a few cells past the edge stays inside a table
CELL_COUNT = STRIDE * STRIDE


class Heading(IntEnum):
    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3


class Action(StrEnum):
    """Each value is the protocol's command."""

    FORWARD = "w"
    BACKWARD = "s"
    LEFT = "a"
    RIGHT = "d"
    PICK_UP = "t"
    SHOOT = "e"


# Each by heading.
STEP = (-STRIDE, 1, STRIDE, -1)
LEFT_OF = (Heading.WEST, Heading.NORTH, Heading.EAST, Heading.SOUTH)
RIGHT_OF = (Heading.EAST, Heading.SOUTH, Heading.WEST, Heading.NORTH)


def cell_at(x: int, y: int) -> Cell:
    return (y + _MARGIN) * STRIDE + x + _MARGIN


def xy(cell: Cell) -> tuple[int, int]:
    return cell % STRIDE - _MARGIN, cell // STRIDE - _MARGIN


def all_cells(width: int, height: int) -> list[Cell]:
    return [cell_at(x, y) for y in range(height) for x in range(width)]


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    return cell - STRIDE, cell + 1, cell + STRIDE, cell - 1


def manhattan(a: Cell, b: Cell) -> int:
    return abs(a % STRIDE - b % STRIDE) + abs(a // STRIDE - b // STRIDE)


def euclidean(cell: Cell, point: tuple[float, float]) -> float:
    x, y = xy(cell)
    return hypot(x - point[0], y - point[1])
