"""A board as text."""

from collections.abc import Sequence

from coach.positioning import grid
from coach.positioning.rules import Boards

LEGEND = "M mover, T teammate, K keeper, D defender, # area, + objective; the goal is on the right"


def draw_board(boards: Boards, path: Sequence[int]) -> str:
    """The first board, with the mover at the start of `path` and its moves numbered."""
    marks = [
        "#" if area else "+" if wins else "."
        for area, wins in zip(grid.AREA, boards.objective[0], strict=True)
    ]
    for cell, letter in zip(boards.layouts[0], "TKD", strict=True):
        marks[cell] = letter
    for move, cell in reversed(list(enumerate(path))):
        marks[cell] = str(move or "M")
    lines = (marks[row : grid.CELLS : grid.SIDE] for row in reversed(range(grid.SIDE)))
    return "\n".join("".join(f"{mark:>3}" for mark in line) for line in lines)
