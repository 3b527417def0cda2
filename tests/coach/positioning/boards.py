"""Boards written out by hand, and the rules stated a second time in plain geometry."""

import numpy as np
from hypothesis import strategies as st

from coach.model.geometry import Vec, distance_to_segment
from coach.positioning import grid
from coach.positioning.rules import Boards, Task

UP, DOWN, LEFT, RIGHT = range(4)
GOAL = Vec(1.35, 0)

cells = st.integers(0, 80)
layouts = st.lists(cells, min_size=1, max_size=5)
tasks = st.sampled_from(Task)


def cell(column, row):
    return 9 * column + row


def centre(number):
    return Vec((number // 9 - 4) * 0.3, (number % 9 - 4) * 2 / 9)


def board(task, *layout):
    return Boards.of(task, np.array([layout]))


def in_area(number):
    return number // 9 in (0, 8) and number % 9 in (3, 4, 5)


def is_clear(start, end, robots, gap):
    robots = [centre(robot) for robot in robots if robot != grid.NOWHERE]
    return all(distance_to_segment(robot, start, end) > gap for robot in robots)


def wins(task, number, layout):
    (column, row), here = divmod(number, 9), centre(number)
    if in_area(number):
        return False
    if task is Task.SUPPORT:
        carrier_column, carrier_row = divmod(layout[0], 9)
        return (
            (column - carrier_column) ** 2 + (row - carrier_row) ** 2 >= 9
            and is_clear(here, GOAL, layout, 0.25)
            and is_clear(centre(layout[0]), here, layout[1:], 0.2)
        )
    touches_area = any(max(abs(column - 8), abs(row - area_row)) <= 1 for area_row in (3, 4, 5))
    far_enough = here.x > 0.1 or task is Task.SHOOT_ANYWHERE
    return far_enough and not touches_area and is_clear(here, GOAL, layout, 0.17)
