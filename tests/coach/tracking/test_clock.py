"""A robot at 2 m/s is seen only by camera 1, whose stamps are not like camera 0's."""

import pytest

from coach.model.detections import CameraFrame
from coach.teams import Team
from coach.tracking import Tracker


def error(settings, skew=lambda t: 0.0, delay=lambda t: 0.0, processing=0.0, seconds=4):
    """The farthest that the robot is believed from its place, in the last second."""
    settings = settings.overridden({"latency": {"vision": 0, "command": 0}})
    tracker, errors = Tracker(settings), []
    for n in range(round(seconds * 60)):
        now, taken = n / 60, n / 60 - delay(n / 60)
        stamp, robot = 1e9 + taken + skew(now), (Team.YELLOW, 1, 2 * taken, 0.0, 0.0)
        first = CameraFrame(0, n, 1e9 + now, 1e9 + now + processing, now, [], [])
        second = CameraFrame(1, round(taken * 60), stamp, stamp + processing, now, [], [robot])
        tracker.observe([first, second])
        errors += [abs(r.position.x - 2 * now) for r in tracker.view(Team.BLUE, now).robots]
    return max(errors[-60:])


@pytest.mark.parametrize("skew", [0, 0.012, -0.02, 0.03, -0.1, 0.22, -0.4, 3600])
def test_cameras_on_different_clocks_track_as_on_one(settings, skew):
    assert error(settings, lambda t: skew) < 0.005


@pytest.mark.parametrize("step", [-0.4, -0.1, 0.06, 0.2])
def test_one_cameras_clock_is_set(settings, step):
    assert error(settings, lambda t: step * (t > 3.2)) < 0.005


def test_clocks_drift_apart(settings):
    assert error(settings, lambda t: 0.001 * t, seconds=40) < 0.02


def test_a_queue_is_not_taken_for_another_clock(settings):
    assert error(settings, delay=lambda t: 0.05 * (t > 2.5)) < 0.02


@pytest.mark.parametrize("processing", [-5, 0.5, 1e9])
def test_an_absurd_processing_time_is_set_aside(settings, processing):
    assert error(settings, processing=processing) < 0.005
