import numpy as np
import pytest

from coach.commands import STOP, Command
from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement, Robot
from coach.teams import Team
from drivers.bench.tracking import rehearse
from drivers.settings_file import load_settings
from tests.coach.tracking.stage import BLUE, NO_ROBOTS, Stage, each, worst

AWAY = Ball(Vec(1, -0.8))
SLOW = {"vision": 0.09, "command": 0.04}


@pytest.mark.parametrize(
    ("preset", "changes", "position", "heading"),
    [
        ("2v2", {}, 0.005, 0.02),
        ("2v2", {"latency": SLOW}, 0.01, 0.04),
        ("2v2-cheap", {}, 0.013, 0.06),
        ("soccerbots", {}, 0.001, 0.005),
        ("division-a", {}, 0.012, 0.02),
    ],
)
def test_own_robots_are_predicted_through_hard_driving(preset, changes, position, heading):
    errors = rehearse(load_settings(preset).overridden(changes), 30)
    assert np.median(errors["own position"]) < position
    assert np.median(errors["own heading"]) < heading
    assert np.median(errors["own velocity"]) < 0.08


def test_a_command_shows_in_its_own_teams_view_only_and_before_vision_sees_it(settings):
    stage = Stage(settings, AWAY, latency=SLOW, realism="perfect")
    stage.run(30, STOP)
    own = stage.run(5, Command(forward=0.3, turn=2))[-1][0].robots[0]
    other = stage.tracker.view(Team.YELLOW, stage.simulator.time).robots[0]
    assert (own.velocity.length, own.spin) == pytest.approx((0.3, 2), rel=0.1)
    assert (other.velocity.length, other.spin) == pytest.approx((0, 0), abs=0.01)


@pytest.mark.parametrize("true_delay", [0.01, 0.035, 0.07])
def test_the_true_latency_is_learnt(settings, true_delay):
    latency = {"vision": 0.035, "command": 0.01}
    stage = Stage(settings, AWAY, (-0.5, 0), latency=latency, vision_delay=true_delay)
    for step in range(1800):
        stage.run(1, Command(forward=0.6 * np.sin(step / 12), left=0.4 * np.sin(step / 9)))
    assert stage.tracker.delay(BLUE) == pytest.approx(true_delay + 0.01, abs=0.008)
    assert stage.tracker.delay(Team.YELLOW) == pytest.approx(0.045)


def test_a_blocked_robot_is_not_believed_to_move(settings):
    stage = Stage(settings, AWAY, (0, 1.2), np.pi / 2, latency=SLOW)
    stage.run(20, STOP)
    pairs = stage.run(60, Command(forward=0.9))[35:] + stage.run(30, STOP)
    assert worst(pairs, "robot", "velocity") < 0.15
    assert worst(pairs, "robot", "position") < 0.02


def test_a_robot_moved_by_hand_is_found_at_rest(settings):
    stage = Stage(settings, AWAY, robot_dropout=0)
    stage.run(30, STOP)
    stage.simulator.place(Placement(robots=(Robot(BLUE, 0, Vec(-0.8, 0.5), 2.0),)))
    pairs = stage.run(20, STOP)
    assert worst(pairs[1:], "robot", "position") < 0.01
    assert worst(pairs, "robot", "velocity") < 0.4


def test_a_placed_robot_is_believed_before_vision_shows_it(settings):
    stage = Stage(settings, AWAY, latency=SLOW)
    stage.run(30, STOP)
    stage.simulator.place(placement := Placement(robots=(Robot(BLUE, 0, Vec(0.3, 0), 2.0),)))
    stage.tracker.placed(placement)
    assert worst(stage.run(30, STOP), "robot", "position") < 0.03


def test_an_unseen_robot_is_dropped_after_a_second_and_comes_back(settings):
    stage = Stage(settings, AWAY, robot_dropout=0)
    stage.run(30)
    assert stage.run(54, spoil=NO_ROBOTS)[-1][0].robots[0].unseen == pytest.approx(0.9)
    assert not stage.run(12, spoil=NO_ROBOTS)[-1][0].robots
    assert stage.run(1)[0][0].robots[0].unseen == pytest.approx(0)


def test_everything_ages_while_vision_is_silent(settings):
    stage = Stage(settings, AWAY, realism="perfect")
    stage.run(30)
    view = stage.tracker.view(BLUE, stage.simulator.time + 0.5)
    assert (view.ball.unseen, view.robots[0].unseen) == pytest.approx((0.5, 0.5))


def test_a_robot_glimpsed_once_is_soon_forgotten(settings):
    stage = Stage(settings, AWAY)
    stage.run(30)
    stage.run(1, spoil=each(lambda frame: frame._replace(robots=[(Team.YELLOW, 7, 0, 0, 0)])))
    assert [robot.name for robot in stage.run(6)[-1][0].robots] == ["blue0"]
