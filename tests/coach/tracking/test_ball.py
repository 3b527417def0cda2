from math import inf

import pytest

from coach.commands import STOP, Command
from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball, Placement
from coach.tracking import Tracker
from drivers.settings_file import load_settings
from tests.coach.tracking.stage import BLUE, NO_BALL, Stage, on_kicker, phantom, worst

HOLD = Command(dribble=True)


def test_before_any_sighting_the_ball_is_at_the_centre(settings):
    assert Tracker(settings).view(BLUE, 5.0) == (5.0, Ball(ZERO, unseen=inf), ())


@pytest.mark.parametrize("noise", [0, 0.001, 0.003, 0.006])
def test_a_resting_ball_rests(settings, noise):
    pairs = Stage(settings, Ball(Vec(0.5, 0.2)), position_noise=noise).run(400)[100:]
    assert sum(view.ball.velocity == ZERO for view, _ in pairs) > 0.95 * len(pairs)
    assert worst(pairs, "ball", "velocity") < 0.15


@pytest.mark.parametrize("power", [1.5, 3, 5])
def test_a_kick_shows_within_two_frames(settings, power):
    stage = on_kicker(settings, ball_dropout=0)
    stage.run(60, HOLD)
    pairs = stage.run(1, Command(kick=power)) + stage.run(20, STOP)
    assert worst(pairs[1:], "ball", "velocity") < 0.35
    assert worst(pairs[12:], "ball", "velocity") < 0.1
    assert not any(view.robots[0].has_ball or view.ball.height for view, _ in pairs[1:])


@pytest.mark.parametrize("spoil", [None, NO_BALL], ids=["seen", "hidden"])
def test_a_carried_ball_stays_on_the_kicker_and_turns_with_it(settings, spoil):
    stage = on_kicker(settings)
    stage.run(30, HOLD)
    pairs = stage.run(240, Command(0.4, 0, 2, dribble=True), spoil)
    assert all(view.robots[0].has_ball for view, _ in pairs)
    assert worst(pairs, "ball", "position") < 0.015


def test_a_hidden_ball_is_picked_up_and_found_again_when_kicked(settings):
    stage = Stage(settings, Ball(Vec(-0.7, 0)), (-1, 0))
    stage.run(20)
    view, _ = stage.run(70, Command(0.4, dribble=True), NO_BALL)[-1]
    assert view.robots[0].has_ball
    stage.run(2, Command(kick=3), NO_BALL)
    assert worst(stage.run(20, STOP)[4:], "ball", "velocity") < 0.4


def test_a_robot_that_backs_off_without_dribbling_leaves_the_ball(settings):
    stage = on_kicker(settings)
    stage.run(30, STOP)
    pairs = stage.run(30, Command(-0.5))
    assert worst(pairs, "ball", "position") < 0.012
    assert not pairs[-1][0].robots[0].has_ball


def test_a_hidden_ball_rolls_on_and_rebounds_off_a_wall(settings):
    stage = Stage(settings, Ball(Vec(0, 0.4), Vec(0, 1.6)))
    stage.run(25)
    pairs = stage.run(22, spoil=NO_BALL)
    assert pairs[-1][0].ball.velocity.y < 0
    assert worst(pairs, "ball", "position") < 0.06


def test_a_hidden_ball_does_not_pass_through_a_robot(settings):
    stage = Stage(settings, Ball(Vec(-0.8, 0), Vec(1.5, 0)), (0, 0))
    stage.run(20)
    assert max(view.ball.position.x for view, _ in stage.run(30, spoil=NO_BALL)) < -0.1


@pytest.mark.parametrize("spot", [(0.6, 0.2), (-1, -0.6), (-0.89, 0.7)])
def test_a_ball_moved_by_hand_is_found_at_rest(settings, spot):
    stage = Stage(settings, Ball(Vec(0.5, 0.2)), ball_dropout=0)
    stage.run(30)
    stage.simulator.place(Placement(Ball(Vec(*spot))))
    pairs = stage.run(20)
    assert worst(pairs[3:], "ball", "position") < 0.01
    assert worst(pairs, "ball", "velocity") < 0.4


@pytest.mark.parametrize("jump", [0.7, 0.85, 1.0])
def test_a_ball_that_jumps_under_a_slow_camera_is_not_its_own_phantom(jump):
    stage = Stage(load_settings("soccerbots"), Ball(Vec(-0.7 * jump, 0.7425)))
    stage.run(30)
    stage.simulator.place(Placement(Ball(ZERO)))
    assert worst(stage.run(30)[10:], "ball", "position") < 0.02


def test_a_placed_ball_is_believed_before_vision_shows_it(settings):
    stage = Stage(settings, Ball(Vec(1, 0.2)), latency={"vision": 0.1, "command": 0.01})
    stage.run(30)
    stage.simulator.place(placement := Placement(Ball(ZERO)))
    stage.tracker.placed(placement)
    assert stage.tracker.estimate().ball.position == ZERO
    assert worst(stage.run(30), "ball", "position") < 0.01


def test_a_placement_that_never_happens_is_given_up(settings):
    stage = Stage(settings, Ball(Vec(1, 0.2)))
    stage.run(30)
    stage.tracker.placed(Placement(Ball(ZERO)))
    assert worst(stage.run(30)[20:], "ball", "position") < 0.01


def test_a_lasting_phantom_does_not_take_over_from_a_hidden_ball(settings):
    stage, spoil = on_kicker(settings), phantom(0.3, 0.3)
    stage.run(10, HOLD)
    pairs = stage.run(30, HOLD, spoil) + stage.run(240, HOLD, lambda f: spoil(NO_BALL(f)))
    assert worst(pairs, "ball", "position") < 0.01


def test_the_ball_rolls_through_a_lasting_phantom(settings):
    stage = Stage(settings, Ball(Vec(-1, 0), Vec(1.6, 0)), ball_dropout=0.1)
    stage.run(10)
    assert worst(stage.run(120, spoil=phantom(0, 0.01))[10:], "ball", "position") < 0.02


def test_a_phantom_taken_at_the_start_yields_once_the_ball_moves(settings):
    stage, spoil = on_kicker(settings), phantom(0.3, 0.6)
    stage.run(30, HOLD, spoil)
    stage.run(1, Command(kick=2), spoil)
    assert worst(stage.run(40, STOP, spoil)[15:], "ball", "position") < 0.015
