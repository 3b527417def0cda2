"""Knowledge that reasons about pits and teleporters separately."""

from coach.drones.grid import STEP, Action, Cell, neighbours
from coach.drones.knowledge import Knowledge, Mark
from coach.drones.percept import Percept
from coach.drones.settings import DroneSettings

_OPEN_QUESTIONS = (Mark.UNKNOWN, Mark.SUSPECT)


class Inference(Knowledge):
    """A cell is safe if one neighbour has no breeze and one has no flash, or an enemy is on it.

    A warning that only one cell can explain marks that cell as the hazard.
    """

    def __init__(self, settings: DroneSettings) -> None:
        super().__init__(settings)
        self._cleared: dict[Mark, set[Cell]] = {Mark.PIT: set(), Mark.TELEPORTER: set()}
        self._warned: dict[Mark, set[Cell]] = {Mark.PIT: set(), Mark.TELEPORTER: set()}
        self._previous: Percept | None = None

    def learn(self, percept: Percept, action: Action | None) -> None:
        before, self._previous = self._previous, percept
        if before and action in (Action.FORWARD, Action.BACKWARD):
            step = STEP[before.heading] * (1 if action is Action.FORWARD else -1)
            if percept.cell not in (before.cell, before.cell + step):
                self.mark(before.cell + step, Mark.TELEPORTER)
        super().learn(percept, action)
        if percept.enemy:
            occupied = percept.cell + percept.enemy * STEP[percept.heading]
            if self.marks[occupied] in _OPEN_QUESTIONS:
                self.mark(occupied, Mark.UNVISITED)

    def possible_teleporters(self) -> list[Cell]:
        """Cells that are or may be teleporters, and are certainly not pits."""
        unproven = (Mark.SUSPECT, Mark.TELEPORTER)
        return [cell for cell in self._cleared[Mark.PIT] if self.marks[cell] in unproven]

    def _found_wall(self, cell: Cell) -> None:
        super()._found_wall(cell)
        self._name_hazards(cell)

    def _first_visit(self, percept: Percept) -> None:
        around = neighbours(percept.cell)
        for hazard, warned in ((Mark.PIT, percept.breeze), (Mark.TELEPORTER, percept.flash)):
            if warned:
                self._warned[hazard].add(percept.cell)
            else:
                self._cleared[hazard].update(around)
        for near in around:
            if self.marks[near] in _OPEN_QUESTIONS:
                safe = all(near in cleared for cleared in self._cleared.values())
                self.mark(near, Mark.UNVISITED if safe else Mark.SUSPECT)
        for near in around:
            self._name_hazards(near)

    def _name_hazards(self, changed: Cell) -> None:
        for hazard, warned in self._warned.items():
            for witness in warned.intersection(neighbours(changed)):
                candidates = [
                    near
                    for near in neighbours(witness)
                    if self.marks[near] in (Mark.SUSPECT, hazard)
                    and near not in self._cleared[hazard]
                ]
                if len(candidates) == 1:
                    self.mark(candidates[0], hazard)
