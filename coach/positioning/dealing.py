"""Drawing boards at random."""

from typing import NamedTuple

import numpy as np

from coach.positioning import grid
from coach.positioning.grid import Flags, Ints
from coach.positioning.rules import Boards, Task, rows

ON_THE_LINE = 0.12  # metres
MOVER, MATE, KEEPER, DEFENDER = range(4)
MISSING_SHARE = 0.08  # of the robots on a free-form board


class Deal(NamedTuple):
    movers: Ints
    layouts: Ints  # teammate, keeper, defender

    def part(self, start: int, count: int) -> "Deal":
        return Deal(self.movers[start : start + count], self.layouts[start : start + count])


def deal(task: Task, count: int, rng: np.random.Generator, free_form: float = 0.0) -> Deal:
    """`count` random boards on which the mover has not won yet. A few have no solution.

    On a share `free_form` of them robots may be anywhere, missing or in one cell, as in a match.
    """
    odd = rng.binomial(count, free_form)
    kept = [np.empty((0, 4), np.intp)]
    for draw, wanted in ((_by_the_rules, count - odd), (_free_form, odd)):
        while wanted > 0:
            cells = draw(task, wanted + wanted // 4 + 8, rng)
            boards = Boards.of(task, cells[:, MATE:])
            unsolved = ~boards.objective[rows(cells), cells[:, :MATE]][:, 0]
            kept.append(cells[unsolved][:wanted])
            wanted -= len(kept[-1])
    cells = np.concatenate(kept)
    return Deal(cells[:, MOVER], cells[:, MATE:])


def pick(allowed: Flags, count: int, rng: np.random.Generator) -> Ints:
    """[board, count]: cells drawn uniformly from each board's allowed ones; NOWHERE if none."""
    options = allowed.sum(axis=1, keepdims=True)
    allowed_first = np.argsort(~allowed, axis=1, kind="stable")
    chosen = (rng.random((len(allowed), count)) * options).astype(np.intp)
    return np.where(options > 0, allowed_first[rows(allowed), chosen], grid.NOWHERE)


def _by_the_rules(task: Task, count: int, rng: np.random.Generator) -> Ints:
    """Place the robots one by one, each uniformly, and drop boards where one has no place."""
    cells = np.empty((count, 4), np.intp)
    vacant = np.repeat(grid.PLAYABLE[None], count, axis=0)

    def place(robot: int, allowed: Flags | bool = True) -> None:
        cells[:, robot] = pick(vacant & allowed, 1, rng)[:, 0]
        vacant[np.arange(count), cells[:, robot]] = False

    place(MOVER)
    if task is Task.SUPPORT:
        place(MATE)
        place(KEEPER, grid.shot_gaps().T[cells[:, MATE]] <= ON_THE_LINE)
        place(DEFENDER, grid.pass_gaps()[cells[:, MATE], :, cells[:, MOVER]] <= ON_THE_LINE)
    else:
        place(KEEPER, grid.shot_gaps().T[cells[:, MOVER]] <= ON_THE_LINE)
        place(DEFENDER)
        place(MATE)
    return cells.compress((cells != grid.NOWHERE).all(axis=1), axis=0)


def _free_form(task: Task, count: int, rng: np.random.Generator) -> Ints:
    cells = rng.integers(grid.CELLS, size=(count, 4))
    may_be_missing = np.arange(4) >= (KEEPER if task is Task.SUPPORT else MATE)
    cells[may_be_missing & (rng.random(cells.shape) < MISSING_SHARE)] = grid.NOWHERE
    return cells
