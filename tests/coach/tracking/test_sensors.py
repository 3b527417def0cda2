from coach.codec import Reply
from coach.commands import Command
from coach.model.geometry import Vec
from coach.model.scene import Ball
from tests.coach.tracking.stage import NO_BALL, Stage, on_kicker


def listen(stage, steps, reading, spoil=None, command=None, age=0.0):
    """The last view, with blue0's sensor saying `reading` throughout."""
    for _ in range(steps):
        now = stage.simulator.time
        stage.tracker.hear({"blue0": Reply(0, has_ball=reading, received=now - age)}, now)
        ((view, _),) = stage.run(1, command, spoil)
    return view


def test_a_sensor_finds_a_hidden_ball_unless_its_reply_is_old(settings):
    stage = Stage(settings, Ball(Vec(0.5, 0.0)), (-1.0, 0.7))
    stage.run(20)
    assert not listen(stage, 10, True, NO_BALL, age=1.0).robots[0].has_ball
    view = listen(stage, 10, True, NO_BALL)
    assert view.robots[0].has_ball
    assert view.ball.position.distance(Vec(-0.9, 0.7)) < 0.01


def test_a_stuck_sensor_is_not_believed(settings):
    stage = Stage(settings, Ball(Vec(0.5, 0.0)), (-1.0, 0.7))
    assert not listen(stage, 40, True).robots[0].has_ball
    assert listen(stage, 10, True, NO_BALL).ball.position.distance(Vec(0.5, 0.0)) < 0.01


def test_only_a_sensor_that_has_worked_can_say_that_a_hidden_ball_is_gone(settings):
    stage, hold = on_kicker(settings), Command(dribble=True)
    stage.run(20, hold)
    assert listen(stage, 10, False, NO_BALL, hold).robots[0].has_ball
    listen(stage, 5, True, NO_BALL, hold)
    assert not listen(stage, 3, False, NO_BALL, hold).robots[0].has_ball
