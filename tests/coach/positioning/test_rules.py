import numpy as np
import pytest
from hypothesis import given

from coach.errors import InputError
from coach.positioning import grid
from coach.positioning.rules import Task
from tests.coach.positioning.boards import DOWN, LEFT, RIGHT, UP, board, cell, layouts, tasks, wins


@given(tasks, layouts)
def test_the_objective_agrees_with_plain_geometry(task, layout):
    expected = [wins(task, number, layout) for number in range(81)]
    assert board(task, *layout).objective[0].tolist() == [*expected, False]


@given(tasks, layouts)
def test_the_games_are_the_same_upside_down(task, layout):
    upside_down = board(task, *grid.MIRRORED[layout])
    assert (upside_down.objective[0, grid.MIRRORED] == board(task, *layout).objective[0]).all()


@pytest.mark.parametrize(
    ("start", "action", "end", "reward"),
    [
        ((2, 6), UP, (2, 7), -1),
        ((2, 6), DOWN, (2, 5), -1),
        ((2, 6), LEFT, (1, 6), -1),
        ((2, 6), RIGHT, (3, 6), -1),
        ((2, 8), UP, (2, 8), -3),
        ((2, 0), DOWN, (2, 0), -3),
        ((0, 0), LEFT, (0, 0), -3),
        ((1, 4), LEFT, (1, 4), -3),
        ((8, 2), UP, (8, 2), -3),
        ((6, 4), RIGHT, (6, 4), -3),
        ((1, 0), UP, (1, 0), -3),
        ((4, 8), RIGHT, (5, 8), 10),
        ((4, 4), RIGHT, (5, 4), -1),
    ],
)
def test_rewards(start, action, end, reward):
    boards = board(Task.SHOOT, cell(1, 1), cell(7, 4), cell(2, 2))
    movers = np.array([[cell(*start)]])
    outcome = boards.step(movers, np.array([[action]]))
    assert [column.item() for column in outcome] == [cell(*end), reward, reward == 10]
    assert boards.legal(movers)[0, 0, action] == (reward != -3)


def test_a_missing_robot_blocks_nothing():
    assert board(Task.SHOOT, grid.NOWHERE, grid.NOWHERE).objective.sum() == 4 * 9 - 10


def test_tasks_are_named_in_any_case():
    assert Task.named("Support") is Task.SUPPORT
    with pytest.raises(InputError, match="choose from shoot, support"):
        Task.named("dribble")
