from math import pi

import pytest

from coach import skills
from coach.model.geometry import Vec, distance_to_segment, wrap
from coach.referee.state import Phase
from tests.coach.board import Doing, behind

AWAY = (0.0, 0.95)


def faces(robot, point, within=0.1):
    return abs(wrap(robot.position.bearing(point) - robot.heading)) < within


def test_go_to_arrives_facing_another_point(scenario):
    target, facing = Vec(0.6, -0.5), Vec(-1, 1)
    end = scenario(Doing(skills.go_to, target, facing), ours={0: (-0.6, 0.3)}, ball=AWAY).run(3)
    assert end.ours[0].position.distance(target) < 0.02
    assert faces(end.ours[0], facing)


def test_pivot_turns_about_the_ball(scenario):
    aim = Vec(-1, 0.6)
    play = scenario(Doing(skills.pivot, aim), ours={0: behind((0, 0), (1, 0))})
    end = play.run(2, always=lambda m: m.ball.position.length < 0.08)
    assert faces(end.ours[0], aim)
    assert end.ours[0].has_ball


@pytest.mark.parametrize("dribbler", [True, False])
@pytest.mark.parametrize("start", [(-0.5, 0.2, 0), (0.6, -0.5, 1)])
def test_shoot_scores_at_five_metres_a_second(scenario, start, dribbler):
    robots = {"robots": {"dribbler": dribbler}}
    play = scenario(Doing(skills.shoot), ours={0: start}, ball=(0.1, 0.3), overrides=robots)
    play.run(5, eventually=lambda m: m.scored)
    # A robot that runs at the ball holds back until it knows how much that adds to its kick.
    assert (5 if dribbler else 4) <= max(m.commands[0].kick for m in play.history) <= 5


@pytest.mark.parametrize("distance", [0.6, 1.5])
def test_a_kick_by_the_curve_stops_the_ball_on_the_point(scenario, distance):
    ball, point = (-0.7, 0.5), Vec(distance - 0.7, 0.5)
    play = scenario(Doing(skills.pass_to, point, 0.0), ours={0: behind(ball, point)}, ball=ball)
    play.run(2, eventually=lambda m: m.ball.velocity.length > 0.5)
    play.game = play.game._replace(phase=Phase.HALT)
    assert play.run(2.5).ball.position.distance(point) < 0.1


@pytest.mark.parametrize("lobs", [True, False])
def test_a_lob_clears_a_robot_unless_lobs_are_banned(scenario, lobs):
    ball, point = (-0.7, 0.5), Vec(0.6, 0.5)
    play = scenario(
        Doing(skills.lob, point),
        ours={0: behind(ball, point)},
        theirs={0: (-0.25, 0.5, pi)},
        ball=ball,
        overrides={"rules": {"lobs": lobs}},
    )
    play.run(1.5)
    assert max(m.commands[0].chip for m in play.history) == pytest.approx(2.5 * lobs, rel=0.02)
    assert any(m.ball.position.distance(point) < 0.1 for m in play.history) == lobs


@pytest.mark.parametrize(
    ("robot", "ball", "velocity"),
    [((0.6, 0.25, pi), (-0.8, 0), (1.8, 0)), ((0.25, 0.7, -pi / 2), (0, -0.8), (0, 1.8))],
    ids=["along the field", "on a vertical line"],
)
def test_receive_moves_onto_the_line_and_catches(scenario, robot, ball, velocity):
    play = scenario(Doing(skills.receive), ours={0: robot}, ball=ball, ball_velocity=velocity)
    end = play.run(1.5, eventually=lambda m: m.ours[0].has_ball)
    assert distance_to_segment(end.ours[0].position, Vec(*ball), Vec(*velocity)) < 0.06
    assert play.run(0.4).ours[0].has_ball


@pytest.mark.parametrize("then", [((0, 0), (0, 0)), ((0.8, 0.6), (0.5, 0))], ids=["stops", "past"])
def test_receive_gives_up_and_fetches(scenario, then):
    play = scenario(
        Doing(skills.receive), ours={0: (0.5, 0.1, pi)}, ball=(-0.9, 0), ball_velocity=(1.6, 0)
    )
    play.run(0.4, eventually=lambda m: m.states[0] == "receive")
    play.roll_ball(*then)
    play.run(0.6, eventually=lambda m: m.states[0] == "fetch")
    play.run(3, eventually=lambda m: m.ours[0].has_ball)


def test_dribble_keeps_the_ball_all_the_way(scenario):
    target = Vec(0.5, 0.6)
    play = scenario(Doing(skills.dribble, target, Vec(1.35, 0)), ours={0: (-0.4, -0.2)})
    play.run(2, eventually=lambda m: m.ours[0].has_ball)
    play.run(
        3,
        always=lambda m: m.ours[0].position.distance(m.ball.position) < 0.13,
        eventually=lambda m: m.ours[0].position.distance(target) < 0.05,
    )
