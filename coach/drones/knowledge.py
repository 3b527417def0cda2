"""The map that a bot builds from its percepts."""

from enum import StrEnum

from coach.drones.grid import CELL_COUNT, STEP, Action, Cell, all_cells, neighbours
from coach.drones.percept import Percept
from coach.drones.settings import DroneSettings


class Mark(StrEnum):
    UNKNOWN = "#"
    UNVISITED = "?"  # no hazard, though it may be a wall
    SUSPECT = "!"
    FREE = "."
    WALL = "W"
    PIT = "P"  # this and the next are reached only by inference
    TELEPORTER = "X"


PASSABLE = (Mark.FREE, Mark.UNVISITED)


class Knowledge:
    def __init__(self, settings: DroneSettings) -> None:
        self.marks = [Mark.WALL] * CELL_COUNT
        for cell in all_cells(settings.map.width, settings.map.height):
            self.marks[cell] = Mark.UNKNOWN
        # The same again as sets of bits, one for each cell, for `DistanceMap`.
        self.passable = self.unvisited = 0
        # Item spots, each with the tick at which its item should be back.
        self.gold: dict[Cell, int] = {}
        self.power_ups: dict[Cell, int] = {}
        self._respawn = settings.rules.respawn_ticks

    def learn(self, percept: Percept, action: Action | None) -> None:
        """Take in the percept that follows our `action`."""
        cell = percept.cell
        if percept.blocked and action in (Action.FORWARD, Action.BACKWARD):
            step = STEP[percept.heading]
            self._found_wall(cell + step if action is Action.FORWARD else cell - step)
        if self.marks[cell] is not Mark.FREE:
            self.mark(cell, Mark.FREE)
            self._first_visit(percept)
        for spots, lit in ((self.gold, percept.gold), (self.power_ups, percept.power_up)):
            if lit:
                spots[cell] = percept.tick
            elif cell in spots and (action is Action.PICK_UP or spots[cell] <= percept.tick):
                spots[cell] = percept.tick - 1 + self._respawn  # taken, by us or by another

    def mark(self, cell: Cell, mark: Mark) -> None:
        old, self.marks[cell] = self.marks[cell], mark
        if (old in PASSABLE) != (mark in PASSABLE):
            self.passable ^= 1 << cell
        if (old is Mark.UNVISITED) != (mark is Mark.UNVISITED):
            self.unvisited ^= 1 << cell

    def _found_wall(self, cell: Cell) -> None:
        self.mark(cell, Mark.WALL)

    def _first_visit(self, percept: Percept) -> None:
        mark = Mark.SUSPECT if percept.breeze or percept.flash else Mark.UNVISITED
        for near in neighbours(percept.cell):
            if self.marks[near] in (Mark.UNKNOWN, Mark.SUSPECT):
                self.mark(near, mark)
