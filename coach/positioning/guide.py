"""From positions on a field to the place where a robot should go."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from coach.model.geometry import Vec
from coach.positioning import grid
from coach.positioning.network import OPPONENTS
from coach.positioning.policy import Player, best_actions
from coach.positioning.rules import MAX_MOVES, MOVE_REWARD, Boards, Task, clearance, winning_score
from coach.positioning.search import exact_values
from coach.positioning.weights_file import load_agent
from coach.settings.field import Field
from coach.settings.positioning import PositioningSettings

ROBOT_RADIUS = 0.09  # the league's largest; targets stay this far from lines and areas
REMEMBERED_BOARDS = 4096
EVERY_CELL = np.arange(grid.CELLS)[None]


class Advice(NamedTuple):
    target: Vec
    score: float  # 11 minus the moves needed, or -20 without a solution
    solved: bool  # whether the way leads to a cell that meets the objective


class Guide:
    """Answers in the team's axes, on a field of any size: the grid is stretched over it."""

    def __init__(self, field: Field, settings: PositioningSettings) -> None:
        self._one_move = settings.one_move_at_a_time
        # Each is asked in turn, so the search steps in where an agent goes round in circles.
        self._players: dict[Task, list[Player]] = {
            task: [exact_values]
            if settings.exact_search
            else [load_agent(task, path), exact_values]
            for task, path in (
                (Task.SHOOT, settings.shoot_weights),
                (Task.SUPPORT, settings.support_weights),
            )
        }
        borders = [line / grid.SIDE - 0.5 for line in range(1, grid.SIDE)]
        self._column_borders = [border * field.length for border in borders]
        self._row_borders = [border * field.width for border in borders]
        self._targets = [_target(field, cell) for cell in range(grid.CELLS)]
        self._advice = lru_cache(REMEMBERED_BOARDS)(self._work_out)
        grid.pass_gaps()  # built now rather than in a tick

    def shoot(self, mover: Vec, mate: Vec | None, opponents: Sequence[Vec]) -> Advice:
        """Where to carry the ball for an open goal."""
        return self._advise(Task.SHOOT, mover, mate, opponents)

    def support(self, mover: Vec, carrier: Vec, opponents: Sequence[Vec]) -> Advice:
        """Where both the goal and the pass from the carrier are open."""
        return self._advise(Task.SUPPORT, mover, carrier, opponents)

    def _advise(self, task: Task, mover: Vec, mate: Vec | None, opponents: Sequence[Vec]) -> Advice:
        mate_cell = grid.NOWHERE if mate is None else self._cell(mate)
        return self._advice(task, self._cell(mover), mate_cell, *sorted(map(self._cell, opponents)))

    def _cell(self, point: Vec) -> int:
        column = bisect(self._column_borders, point[0])
        return column * grid.SIDE + bisect(self._row_borders, point[1])

    def _work_out(self, task: Task, mover: int, *layout: int) -> Advice:
        boards = Boards.of(task, np.array([layout]))
        if boards.objective[0, mover]:
            return Advice(self._targets[mover], winning_score(0), solved=True)
        # The network sees two opponents. The way is still checked against all of them.
        seen = boards._replace(layouts=np.array([_with_two_opponents(task, *layout)]))
        for player in self._players[task]:
            if path := _winning_path(seen, player, mover):
                cell = path[0] if self._one_move else path[-1]
                return Advice(self._targets[cell], winning_score(len(path)), solved=True)
        least_blocked = np.where(boards.free, clearance(task, boards.layouts), -np.inf).argmax()
        return Advice(self._targets[least_blocked], MOVE_REWARD * MAX_MOVES, solved=False)


def _with_two_opponents(task: Task, mate: int, *opponents: int) -> list[int]:
    """A layout of the size that the agents know, keeping the opponents that block most cells."""
    if len(opponents) <= OPPONENTS:
        return [mate, *opponents, *[grid.NOWHERE] * (OPPONENTS - len(opponents))]
    alone = np.array([(mate, opponent) for opponent in opponents])
    open_cells = (clearance(task, alone) > 0).sum(axis=1)
    return [mate, *alone[open_cells.argsort(kind="stable")[:OPPONENTS], 1]]


def _winning_path(boards: Boards, player: Player, mover: int) -> list[int]:
    """The cells that the player steps into, or none if it does not reach the objective."""
    actions = best_actions(boards, player(boards), EVERY_CELL)
    successors = boards.step(EVERY_CELL, actions).movers[0].tolist()
    path = []
    for _ in range(MAX_MOVES):
        mover = successors[mover]
        path.append(mover)
        if boards.objective[0, mover]:
            return path
    return []


def _target(field: Field, cell: int) -> Vec:
    """The cell's centre, moved if this field's lines or areas leave no room for a robot there."""
    x, y = grid.X[cell] / grid.LENGTH * field.length, grid.Y[cell] / grid.WIDTH * field.width
    slack = min(ROBOT_RADIUS, (field.half_length - field.area_depth) / 2)
    return field.outside_areas(field.inside(Vec(float(x), float(y)), slack), slack)
