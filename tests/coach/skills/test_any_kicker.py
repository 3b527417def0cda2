"""Skills and guards on kickers, dribblers and carpets that are not grSim's."""

from math import pi

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach import skills
from coach.model.ball_travel import travel
from coach.model.estimates import Estimate, Estimates, KickerEstimates
from coach.model.geometry import Vec, wrap
from coach.model.kick_model import leaving_velocity
from coach.model.scene import Ball
from coach.skills.aiming import SPEED_LIMIT, Strike
from coach.teams import Team
from drivers.settings_file import load_settings
from drivers.simulator import informed
from tests.coach.board import Board, Doing, behind, ours

shares = st.floats(0, 1)


def carpet(preset="2v2", told=True, **truth):
    settings = load_settings(preset).overridden({"simulator": {"physics": "carpet", **truth}})
    return informed(settings, seed=0) if told else settings


@given(st.floats(0, 0.6), shares, shares, st.floats(-1.1, 1.1), st.floats(0, 2.5))
def test_the_aim_undoes_the_kick_model(rebound, slide, carry, source, speed):
    values = (1, 1, 0, rebound, slide, carry)
    ball, moving = Vec.polar(source, -speed), Vec(0.2, -0.3)
    strike = Strike(KickerEstimates(*(Estimate(value, 0) for value in values)), ball, moving)
    heading = strike.heading_for(0.0, 5.0)
    local = ball.rotated(-heading), moving.rotated(-heading)
    assert abs(wrap(heading + leaving_velocity(5.0, *local, rebound, slide, carry).angle)) < 0.015


@given(st.floats(0.5, 6), st.floats(0, 0.4), st.floats(2, 11), st.floats(0.2, 0.9), shares)
def test_travel_agrees_with_small_steps(speed, lost, slide, roll, share):
    rolling, left, time, distance = speed * (1 - lost), speed, 0.0, 0.0
    while left > max(share * speed, 0.3):
        change = min(slide * 0.002, left - rolling) if left > rolling else roll * 0.002
        left, time, distance = left - change, time + 0.002, distance + (left - change / 2) * 0.002
    arrival = travel(distance, speed, speed * lost, 0.0, slide, roll)
    assert arrival == pytest.approx((time, left), abs=0.06)


@pytest.mark.parametrize(("rebound", "slide"), [(0, 0), (0.6, 0), (0.55, 1)])
def test_a_first_touch_shot_scores_with_any_kicker(scenario, rebound, slide):
    config, ball = carpet(kicker_rebound=rebound, kicker_slide=slide), Vec(0.5, -0.8)
    velocity = (Vec(-0.2, 0.1) - ball).unit() * 2.5
    play = scenario(
        "modern", ours={0: (-0.25, 0.15, -0.8)}, ball=ball, ball_velocity=velocity, config=config
    )
    play.run(1.4, eventually=lambda m: m.scored)
    assert "one touch" in {m.states[0] for m in play.history}


def test_a_running_receiver_gets_onto_the_line_before_it_slows_along_it(settings):
    robot = ours(0, 0.5, -0.1, pi, velocity=Vec(-0.8, 0.0))
    asked = []

    def receiving(world, robot):
        asked.append(skills.receive(world, robot))
        return asked[-1]

    Board(Doing(receiving), settings).show(Ball(Vec(-1.0, 0.0), Vec(2.0, 0.0)), robot)
    change = asked[0].velocity - robot.velocity
    assert change.y > 3 * abs(change.x) > 0


@pytest.mark.parametrize("angle", [0.55, 0.95])
def test_a_chip_lands_on_its_point_at_any_fixed_angle(scenario, angle):
    ball, point = (-0.7, 0.5), Vec(0.4, 0.5)
    config = carpet(chip_angle=angle, kicker_scatter=0)
    play = scenario(
        Doing(skills.chip_to, point), ours={0: behind(ball, point)}, ball=ball, config=config
    )
    play.run(2, eventually=lambda m: m.ball.climb < -1)
    assert play.run(1, eventually=lambda m: m.ball.climb > 0).ball.position.distance(point) < 0.08


def test_a_receiver_gives_way_to_a_ball_too_fast_for_its_dribbler(scenario):
    config = carpet(catch_speed=2.2)
    play = scenario(
        Doing(skills.receive),
        ours={0: (0.4, 0.5, pi)},
        ball=(-1.2, 0.5),
        ball_velocity=(2.9, 0),
        config=config,
    )
    play.run(1, eventually=lambda m: m.ours[0].has_ball)
    play.run(0.4, always=lambda m: m.ours[0].position.distance(m.ball.position) < 0.12)


def test_a_weak_dribbler_keeps_the_ball_through_a_sharp_turn(scenario):
    target = Vec(-2.0, 0.8)
    strategy = Doing(skills.dribble, target, navigation="modern")
    config = carpet("division-b", dribbler_grip=2.5).overridden({"rules": {"league": False}})
    play = scenario(strategy, ours={0: (-0.3, 0)}, config=config)
    play.run(2, eventually=lambda m: m.ours[0].has_ball)
    play.run(
        5,
        always=lambda m: m.ours[0].position.distance(m.ball.position) < 0.13,
        eventually=lambda m: m.ours[0].position.distance(target) < 0.05,
    )


@pytest.mark.parametrize("told", [True, False])
@pytest.mark.parametrize("arriving", [0, 1.5, 3])
def test_a_strong_bouncy_kicker_stays_under_the_limit(scenario, told, arriving):
    def blast(world, robot):
        return skills.fetch(world, robot)._replace(kick=10)

    config = carpet("division-b", told, kicker_strength=1.2, kicker_rebound=0.6)
    ball = {"ball": (0.2 + arriving / 2, 0), "ball_velocity": (-arriving, 0)}
    play = scenario(Doing(blast), ours={1: (0, 0)}, config=config, **ball)
    play.run(1)
    assert 4.5 < max(m.ball.velocity.x for m in play.history) < SPEED_LIMIT


def test_weak_teammates_do_not_lift_the_cap_of_an_untried_kicker(settings):
    fleet = Estimates.from_settings(settings, Team.BLUE).fleet
    untried = fleet._replace(strength=Estimate(0.85, 0.06))
    assert Strike(untried).hardest(0.0) == pytest.approx(SPEED_LIMIT / 1.28)
    assert Strike(fleet._replace(strength=Estimate(0.85, 0.02, 3))).hardest(0.0) > 6
