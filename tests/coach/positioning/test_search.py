from math import inf

from hypothesis import given

from coach.positioning.rules import Task
from coach.positioning.search import fewest_moves
from tests.coach.positioning.boards import board, cell, cells, in_area, layouts, tasks, wins


def walk_outwards(task, mover, layout):
    within_reach = {mover}
    for moves in range(21):
        if any(wins(task, number, layout) for number in within_reach):
            return moves
        around = {
            cell(column + dx, row + dy)
            for column, row in (divmod(number, 9) for number in within_reach)
            for dx, dy in ((0, 1), (0, -1), (1, 0), (-1, 0))
            if 0 <= column + dx < 9 and 0 <= row + dy < 9
        }
        within_reach = {number for number in around if not in_area(number) and number not in layout}
    return inf


@given(tasks, cells, layouts)
def test_agrees_with_a_search_from_the_mover(task, mover, layout):
    assert fewest_moves(board(task, *layout))[0, mover] == walk_outwards(task, mover, layout)


def test_goes_round_robots():
    wall = [cell(3, row) for row in range(8)]
    assert fewest_moves(board(Task.SHOOT, *wall))[0, cell(2, 0)] == 8 + 3


def test_a_walled_in_mover_has_no_solution():
    assert fewest_moves(board(Task.SHOOT, cell(0, 1), cell(1, 0)))[0, cell(0, 0)] == inf
