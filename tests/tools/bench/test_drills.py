"""A few runs of each drill, to catch an ability that has broken. `coach bench` has the figures."""

import pytest

from drivers.bench.drills import run_drill

RUNS = range(6)


def test_modern_goes_to_a_point_near_the_bound(settings):
    results = run_drill("go to a point", "modern", settings, RUNS)
    assert 0 < results["time over the bound"] <= 10
    assert results["stopped within 1 cm"] == 100


def test_modern_crosses_traffic(settings):
    assert run_drill("cross traffic", "modern", settings, RUNS) == {"contact": 0, "arrived": 100}


@pytest.mark.parametrize(
    ("drill", "outcome", "misses"),
    [
        ("intercept", "intercepted", 1),
        ("forced pass, unopposed", "completed", 1),
        ("one-touch shot, empty goal", "scored with one touch", 2),
        ("save", "saved", 1),
    ],
)
def test_modern_seldom_fails_with_the_ball(settings, drill, outcome, misses):
    share = run_drill(drill, "modern", settings, RUNS)[outcome] / 100
    assert round((1 - share) * len(RUNS)) <= misses


@pytest.mark.parametrize(("drill", "outcome"), [("intercept", "intercepted"), ("save", "saved")])
def test_a_robot_that_stands_still_fails(settings, drill, outcome):
    assert run_drill(drill, "idle", settings, range(3))[outcome] == 0
