"""Fewest actions between one place and everywhere else, by breadth-first search.

A set of cells is an integer with one bit for each, so a shift moves a whole wavefront one step.
Going backward takes one action, like going forward, so only a drone's axis matters.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from coach.drones.grid import STRIDE, Cell, Heading

FAR = 1_000_000


def wavefronts(passable: int, cells: int, heading: Heading | None) -> Iterator[tuple[int, int]]:
    """For 0, 1, 2... actions, the cells within reach: (facing north or south, east or west)."""
    upright = cells if heading is None or heading % 2 == 0 else 0
    level = cells if heading is None or heading % 2 == 1 else 0
    while True:
        yield upright, level
        either = upright | level
        grown = (
            either | (upright << STRIDE | upright >> STRIDE) & passable,
            either | (level << 1 | level >> 1) & passable,
        )
        if grown == (upright, level):
            return
        upright, level = grown


def bits(cells: Iterable[Cell]) -> int:
    return sum(1 << cell for cell in set(cells))


def members(cells: int) -> Iterator[Cell]:
    while cells:
        cell = cells.bit_length() - 1
        yield cell
        cells ^= 1 << cell


def by_distance(
    passable: int, cell: Cell, heading: Heading, goals: int
) -> Iterator[tuple[int, Cell]]:
    """The goals that can be reached, nearest first, each after its number of actions."""
    for distance, (upright, level) in enumerate(wavefronts(passable, 1 << cell, heading)):
        if found := (upright | level) & goals:
            for goal in members(found):
                yield distance, goal
            goals ^= found
        if not goals:
            return


class DistanceMap:
    """The number of actions from any pose to one goal."""

    def __init__(self, passable: int, goal: Cell, until: Cell | None = None) -> None:
        """With `until`, the search stops once that cell's distance is known."""
        self._axes: tuple[list[int], list[int]] = ([], [])
        for upright, level in wavefronts(passable, 1 << goal, None):
            self._axes[0].append(upright)
            self._axes[1].append(level)
            if until is not None and (upright & level) >> until & 1:
                break

    def distance(self, cell: Cell, heading: int) -> int:
        fronts = self._axes[heading % 2]
        distance = bisect_left(fronts, 1, key=lambda front: front >> cell & 1)
        return distance if distance < len(fronts) else FAR

    def within(self, distance: int, cell: Cell, heading: int) -> bool:
        fronts = self._axes[heading % 2]
        return distance >= 0 and bool(fronts[min(distance, len(fronts) - 1)] >> cell & 1)
