import subprocess
import sys
from math import inf, nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.errors import InputError
from coach.model.geometry import Vec
from coach.positioning.guide import Guide
from coach.positioning.network import shapes
from coach.positioning.rules import Task
from coach.positioning.weights_file import save_weights
from coach.settings.positioning import PositioningSettings
from drivers.settings_file import load_settings
from tests.coach.positioning.boards import cell, centre, wins

FIELD = load_settings("2v2").field
KEEPER = Vec(0.9, 0)
AGENTS = Guide(FIELD, PositioningSettings())
EXACT = Guide(FIELD, PositioningSettings(exact_search=True))
STEPWISE = Guide(FIELD, PositioningSettings(one_move_at_a_time=True))

points = st.builds(Vec, st.floats(-1.7, 1.7), st.floats(-1.3, 1.3))
crowds = st.lists(points, max_size=6)


def cell_at(point):
    column, row = np.clip([(point.x + 1.35) // 0.3, (point.y + 1) // (2 / 9)], 0, 8)
    return cell(int(column), int(row))


def blank_weights():
    return {name: np.zeros(shape) for name, shape in shapes(1, 1).items()}


@pytest.mark.parametrize("guide", [AGENTS, EXACT])
def test_leads_round_the_keeper(guide):
    advice = guide.shoot(Vec(0.3, 0.2), None, [KEEPER])
    assert advice.target == pytest.approx((0.3, 4 / 9))
    assert (advice.score, advice.solved) == (10, True)


def test_the_robot_that_opens_the_goal_sooner_scores_higher():
    there, near, far = Vec(0.6, 0.7), Vec(0.0, 0.7), Vec(-0.9, 0.7)
    assert [AGENTS.shoot(spot, None, [KEEPER]).score for spot in (there, near, far)] == [11, 10, 7]
    assert AGENTS.shoot(there, None, [KEEPER]).target == pytest.approx((0.6, 2 / 3))


@given(st.sampled_from([Task.SHOOT, Task.SUPPORT]), st.lists(st.integers(0, 80), min_size=2))
def test_any_board_with_a_solution_gets_one(task, robots):
    mover, mate, *opponents = map(centre, robots)
    advice, best = (getattr(guide, task)(mover, mate, opponents) for guide in (AGENTS, EXACT))
    assert advice.solved == best.solved
    assert advice.score <= best.score
    assert wins(task, cell_at(advice.target), robots[1:]) or not advice.solved


@given(points, points, crowds)
def test_single_moves_arrive_as_the_score_promises(mover, carrier, opponents):
    advice = STEPWISE.support(mover, carrier, opponents)
    while advice.solved and advice.score < 11:
        following = STEPWISE.support(advice.target, carrier, opponents)
        assert following.solved
        assert following.score > advice.score
        assert following.target.distance(advice.target) < 0.31
        advice = following


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"length": 12, "width": 9, "area_depth": 1.8, "area_width": 3.6},
        {"area_depth": 0.9, "area_width": 1.9},
        {"area_depth": 1.3, "area_width": 2.0},
        {"length": 1, "width": 0.8, "area_depth": 0},
    ],
)
def test_targets_are_on_the_field_and_out_of_the_areas(settings, changes):
    field = settings.overridden({"field": changes}).field
    guide = Guide(field, PositioningSettings(one_move_at_a_time=True))
    rng = np.random.default_rng(0)
    for robots in rng.integers(2, 14, 200):
        spots = rng.uniform(-0.6, 0.6, (robots, 2)) * (field.length, field.width)
        mover, mate, *opponents = (Vec(*spot) for spot in spots)
        for ask in (guide.shoot, guide.support):
            target = ask(mover, mate, opponents).target
            assert field.contains(target)
            assert not field.in_area(target)


def test_the_grid_stretches_over_a_large_field(settings):
    large = settings.overridden({"field": {"length": 10.8, "width": 8}}).field
    advice = Guide(large, PositioningSettings()).shoot(Vec(1.2, 0.8), None, [KEEPER * 4])
    assert advice.target == pytest.approx((1.2, 16 / 9))


def test_without_a_solution_the_target_is_still_a_place_to_shoot_from():
    wall = [centre(cell(*place)) for place in ((8, 2), (8, 6), (7, 3), (7, 4), (7, 5), (8, 4))]
    advice = AGENTS.shoot(Vec(-0.6, 0), None, wall)
    assert (advice.score, advice.solved) == (-20, False)
    assert wins(Task.SHOOT, cell_at(advice.target), [])


def test_positions_that_are_not_numbers_do_no_harm():
    assert FIELD.contains(AGENTS.support(Vec(nan, nan), Vec(inf, 0), [Vec(0, -inf)]).target)


def test_a_users_own_weights_choose_the_way(tmp_path):
    weights = blank_weights()
    weights["output_bias"] = -(np.arange(81.0) % 9) / 10  # lower is better
    save_weights(tmp_path / "low.npz", Task.SHOOT, weights)
    guide = Guide(FIELD, PositioningSettings(shoot_weights=str(tmp_path / "low.npz")))
    assert guide.shoot(Vec(0.3, 0.2), None, [KEEPER]).target == pytest.approx((0.3, -4 / 9))


def test_the_search_takes_over_from_an_agent_that_goes_in_circles(tmp_path):
    save_weights(tmp_path / "blank.npz", Task.SHOOT, blank_weights())
    guide = Guide(FIELD, PositioningSettings(shoot_weights=str(tmp_path / "blank.npz")))
    scene = (Vec(-0.6, 0), None, [KEEPER])
    assert guide.shoot(*scene) == EXACT.shoot(*scene)


def test_weights_for_the_other_task_are_refused_at_once(tmp_path):
    save_weights(tmp_path / "shoot.npz", Task.SHOOT, blank_weights())
    with pytest.raises(InputError, match="trained for shoot, not for support"):
        Guide(FIELD, PositioningSettings(support_weights=str(tmp_path / "shoot.npz")))


def test_playing_and_evaluating_import_no_training_library():
    code = "import sys, coach.positioning.guide, tools.positioning.report; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded
    assert not {"jax", "optax", "gymnasium", "matplotlib"} & set(loaded)
