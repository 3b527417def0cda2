"""A minute of the real grSim with 3 mm of noise: the ball, and the robots that come near it."""

import numpy as np
import pytest

from drivers.bench import noisy_ball
from drivers.bench.noisy_ball import RATE


@pytest.fixture(scope="module")
def replay(settings):
    return noisy_ball.replay(settings)


def test_the_ball_is_placed_within_2_3_mm_at_the_median(replay):
    assert np.median(replay.position_errors()) <= 0.0023


@pytest.mark.parametrize("ahead", [0, 1], ids=["backward", "central"])
def test_the_velocity_matches_the_truths_differences(replay, ahead):
    errors = replay.velocity_errors(ahead)
    assert np.median(errors) <= 0.04
    assert np.percentile(errors, 95) <= 0.18


def test_only_the_one_chip_is_taken_for_a_chip(replay):
    flying = [n / RATE for n, scene in replay.scenes.items() if scene.ball.height > 0.03]
    assert 30.8 < min(flying) < 31.1
    assert 31.2 < max(flying) < 31.6


def test_possession_does_not_flicker(replay):
    held = [any(robot.has_ball for robot in scene.robots) for scene in replay.scenes.values()]
    changes = np.flatnonzero(np.diff(held))
    assert 34 <= len(changes) <= 44  # the ball is fetched 18 times, and touched a few more
    assert np.sum(np.diff(changes) < 4) <= 2
