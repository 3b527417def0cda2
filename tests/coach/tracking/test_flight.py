import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.commands import STOP, Command
from coach.tracking import Tracker
from coach.tracking.flight import Hop
from drivers.bench.tracking import rehearse
from tests.coach.tracking.stage import on_kicker, worst


def chip(stage):
    stage.run(60, Command(dribble=True))
    return stage.run(1, Command(kick=2.2, chip=2.4)) + stage.run(90, STOP)


@pytest.mark.parametrize(("cameras", "tolerance"), [(1, 0.08), (2, 0.06), (4, 0.04)])
def test_a_chip_is_reconstructed_and_followed_until_it_rolls(settings, cameras, tolerance):
    pairs = chip(on_kicker(settings, (-1.1, -0.8), 0.6, cameras=cameras, occlusion=False))
    flying = pairs[14:26]
    assert min(truth.ball.height for _, truth in flying) > 0.08
    assert max(abs(view.ball.height - truth.ball.height) for view, truth in flying) < tolerance
    assert all(view.ball.climb < 0 for view, _ in pairs[19:26])
    assert worst(flying, "ball", "position") < 0.02
    assert worst(pairs[26:], "ball", "position") < 0.03
    assert pairs[-1][0].ball.height == 0


def test_without_camera_positions_the_projection_is_followed(settings):
    stage = on_kicker(settings, (-1.1, -0.8), 0.6, cameras=4)
    stage.tracker = Tracker(settings.overridden({"latency": {"vision": 0, "command": 0}}))
    pairs = chip(stage)
    assert not any(view.ball.height for view, _ in pairs)
    assert worst(pairs, "ball", "position") < 0.15
    assert worst(pairs[70:], "ball", "position") < 0.015


@pytest.mark.parametrize("friction", [0.8, 1.2])
def test_flat_play_is_seldom_taken_for_a_chip(settings, friction):
    errors = rehearse(settings.overridden({"simulator": {"ball_friction": friction}}), 40)
    assert np.mean(errors["false chip"]) < 0.005


@given(st.floats(0, 1), st.floats(-5, 5), st.floats(0, 3))
def test_a_hop_never_goes_underground_or_gains_energy(settings, height, climb, seconds):
    later = Hop(0j, 1 + 0j, height, climb, False).after(seconds, settings.ball)
    assert later.height >= 0
    assert later.climb**2 / 2 + 9.81 * later.height <= climb**2 / 2 + 9.81 * height + 1e-6
