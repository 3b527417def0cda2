"""A* over position and heading."""

from collections.abc import Sequence, Set
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from coach.drones.grid import LEFT_OF, RIGHT_OF, STEP, Action, Cell, Heading, manhattan
from coach.drones.knowledge import PASSABLE, Mark
from coach.drones.settings import PlannerSettings

Pose = tuple[Cell, Heading]


class Leg(NamedTuple):
    action: Action
    cell: Cell  # where it ends


def find_route(
    marks: Sequence[Mark], start: Pose, goal: Cell, unsafe: Set[Cell], costs: PlannerSettings
) -> list[Leg] | None:
    """The cheap way through cells known to be safe, or None if there is none."""
    forward, backward, left, right = Action.FORWARD, Action.BACKWARD, Action.LEFT, Action.RIGHT
    unvisited = Mark.UNVISITED
    spent = {start: 0.0}
    came_from: dict[Pose, tuple[Pose, Action]] = {}
    queue = [(0.0, 0, 0.0, start)]
    while queue:
        _, remaining, so_far, pose = heappop(queue)
        cell, heading = pose
        if cell == goal:
            return _trace_back(pose, came_from)
        if so_far > spent[pose]:
            continue
        edges = [
            (left, (cell, LEFT_OF[heading]), costs.step_cost),
            (right, (cell, RIGHT_OF[heading]), costs.step_cost),
        ]
        ahead, behind = cell + STEP[heading], cell - STEP[heading]
        if marks[ahead] in PASSABLE:
            cost = costs.unvisited_cost if marks[ahead] is unvisited else costs.step_cost
            edges.append(
                (forward, (ahead, heading), costs.unsafe_cost if ahead in unsafe else cost)
            )
        if marks[behind] in PASSABLE:
            cost = costs.unsafe_cost if behind in unsafe else costs.backward_cost
            edges.append((backward, (behind, heading), cost))
        for action, after, cost in edges:
            total = so_far + cost
            if total < spent.get(after, inf):
                spent[after], came_from[after] = total, (pose, action)
                remaining = manhattan(after[0], goal)
                heappush(queue, (total + remaining, remaining, total, after))
    return None


def _trace_back(pose: Pose, came_from: dict[Pose, tuple[Pose, Action]]) -> list[Leg]:
    legs = []
    while pose in came_from:
        before, action = came_from[pose]
        legs.append(Leg(action, pose[0]))
        pose = before
    return legs[::-1]
