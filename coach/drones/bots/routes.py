"""Shortest routes over a bot's map, cached until the map changes."""

from coach.drones.flood import FAR, DistanceMap
from coach.drones.grid import LEFT_OF, RIGHT_OF, STEP, Action, Cell, Heading
from coach.drones.knowledge import Knowledge
from coach.drones.percept import Percept

REFRESH_TICKS = 100

Move = tuple[Action, Cell, Heading]


class Routes:
    def __init__(self, knowledge: Knowledge) -> None:
        self._known = knowledge
        self._cell, self._heading = 0, Heading.NORTH
        self._floods: dict[Cell, DistanceMap] = {}  # to gold spots, for estimates
        self._gaps: dict[Cell, dict[Cell, int]] = {}
        self._passable = self._refresh_at = 0
        self._to_goal: tuple[Cell, DistanceMap] | None = None  # always up to date

    def update(self, percept: Percept) -> None:
        self._cell, self._heading = percept.cell, percept.heading
        if percept.blocked:
            self._to_goal = None
        if percept.tick >= self._refresh_at and self._passable != self._known.passable:
            self._passable, self._refresh_at = self._known.passable, percept.tick + REFRESH_TICKS
            self._floods, self._gaps = {}, {}

    def distance(self, spot: Cell) -> int:
        """About how many actions away a gold spot is."""
        distance = self._flood(spot).distance(self._cell, self._heading)
        if distance == FAR:  # we have walked off the map as it was then
            self._floods.pop(spot)
            distance = self._flood(spot).distance(self._cell, self._heading)
        return distance

    def gaps(self) -> dict[Cell, dict[Cell, int]]:
        """About how many actions lie between each two gold spots."""
        spots = self._known.gold
        if len(self._gaps) != len(spots):
            self._floods = {}
            self._gaps = {a: {b: self._flood(b).distance(a, 0) for b in spots} for a in spots}
        return self._gaps

    def towards(self, goal: Cell) -> Action | None:
        move = self._move(goal, self._cell, self._heading)
        if move is None and goal != self._cell:
            self._to_goal = None
            move = self._move(goal, self._cell, self._heading)
        return move[0] if move else None

    def path(self, goal: Cell) -> list[Cell]:
        flood = DistanceMap(self._known.passable | 1 << goal, goal, self._cell)
        cells, move = [], _downhill(flood, self._cell, self._heading)
        while move:
            cells.append(move[1])
            move = _downhill(flood, move[1], move[2])
        return cells

    def _flood(self, spot: Cell) -> DistanceMap:
        if spot not in self._floods:
            self._floods[spot] = DistanceMap(self._known.passable, spot)
        return self._floods[spot]

    def _move(self, goal: Cell, cell: Cell, heading: Heading) -> Move | None:
        if self._to_goal is None or self._to_goal[0] != goal:
            self._to_goal = goal, DistanceMap(self._known.passable, goal, cell)
        return _downhill(self._to_goal[1], cell, heading)


def _downhill(flood: DistanceMap, cell: Cell, heading: Heading) -> Move | None:
    """A move that leads nearer. It turns to face the way it will go, to see enemies there."""
    distance = flood.distance(cell, heading)
    if distance in (0, FAR):
        return None
    for action, step in ((Action.FORWARD, STEP[heading]), (Action.BACKWARD, -STEP[heading])):
        if flood.within(distance - 1, cell + step, heading):
            return action, cell + step, heading
    left = LEFT_OF[heading]
    if flood.within(distance - 2, cell + STEP[left], left):
        return Action.LEFT, cell, left
    return Action.RIGHT, cell, RIGHT_OF[heading]
