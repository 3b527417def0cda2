import numpy as np
import pytest

from coach.positioning.dealing import Deal, deal
from coach.positioning.rules import Task
from coach.positioning.search import exact_values
from coach.positioning.weights_file import load_agent
from drivers.positioning.evaluation import evaluate
from tests.coach.positioning.boards import cell


def on_fresh_boards(task, player, games=10_000, free_form=0.0):
    return evaluate(task, player, deal(task, games, np.random.default_rng(2024), free_form))


@pytest.mark.parametrize("task", Task)
def test_the_shipped_agents_are_close_to_the_optimum(task):
    result = on_fresh_boards(task, load_agent(task))
    assert result.solvable > 9500
    assert result.failure_rate <= 0.001
    assert 0 <= result.extra_moves <= 0.05


@pytest.mark.parametrize("task", [Task.SHOOT, Task.SUPPORT])
def test_the_shipped_agents_manage_free_form_boards(task):
    result = on_fresh_boards(task, load_agent(task), free_form=1)
    assert result.failure_rate <= 0.01
    assert result.extra_moves <= 0.1


@pytest.mark.parametrize("task", Task)
def test_the_exact_search_plays_the_optimum(task):
    result = on_fresh_boards(task, exact_values, games=2500)
    assert result.failures == 0
    assert result.mean_moves == result.optimal_mean_moves
    assert result.mean_score == pytest.approx(11 - result.mean_moves)


def test_failures_count_in_full_and_unsolvable_boards_not_at_all():
    def upwards(boards):
        return np.broadcast_to(np.arange(82) % 9, boards.free.shape)

    layout = [cell(0, 1), cell(1, 0), cell(7, 4)]
    one_move_away, never_crosses, walled_in = cell(5, 5), cell(3, 8), cell(0, 0)
    dealt = Deal(np.array([one_move_away, never_crosses, walled_in]), np.array([layout] * 3))
    result = evaluate(Task.SHOOT, upwards, dealt)
    assert (result.games, result.solvable, result.failure_rate) == (3, 2, 0.5)
    assert (result.mean_score, result.mean_moves, result.optimal_mean_moves) == (-5, 10.5, 1.5)
