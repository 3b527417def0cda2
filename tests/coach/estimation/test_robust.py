from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coach.estimation.robust import RobustMean, Threshold, robust_regression
from coach.model.estimates import Estimate

PRIOR = Estimate(0.7, 0.35)


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.tuples(st.floats(), st.floats(0, 1e6)), max_size=12))
def test_a_mean_stays_within_its_bounds_whatever_it_is_given(samples):
    mean = RobustMean(0.03, 2.0, 0.015)
    for value, error in samples:
        mean.add(value, error)
    estimate = mean.estimate(PRIOR)
    assert 0.03 <= estimate.value <= 2.0
    assert 0 < estimate.spread < 10


def test_a_quarter_of_outliers_hardly_move_a_mean_and_a_lasting_change_does():
    mean, random = RobustMean(0.03, 2.0, 0.015), Random(1)
    for n in range(20):
        mean.add(1.8 if n % 4 == 0 else random.gauss(0.3, 0.02), 0.02)
    assert mean.estimate(PRIOR).value == pytest.approx(0.3, abs=0.015)
    for _ in range(30):
        mean.add(random.gauss(0.5, 0.02), 0.02)
    assert mean.estimate(PRIOR).value == pytest.approx(0.5, abs=0.015)


def test_a_regression_shrugs_off_outliers():
    random = np.random.default_rng(0)
    rows = random.uniform(1, 3, (30, 2))
    values = rows @ (0.2, -0.1) + random.normal(0, 0.03, 30)
    values[::6] -= 1.5
    mean, _ = robust_regression(rows, values, np.full(30, 0.03), np.eye(2))
    assert mean == pytest.approx((0.2, -0.1), abs=0.02)


@pytest.mark.parametrize("truth", [3.0, 8.0])
def test_a_threshold_is_found_far_from_its_setting_and_among_flukes(truth):
    threshold, random = Threshold(1.0, 500.0), Random(2)
    for _ in range(60):
        load = random.uniform(1, 12)
        threshold.add(load, load > truth or random.random() < 0.05)
    assert threshold.estimate(Estimate(50.0, 40.0)).value == pytest.approx(truth, rel=0.25)
