"""Balls that lie awkwardly near our goal, under the league's rules."""

from math import pi

import pytest

from coach.model.geometry import Vec

OURS = {0: (-4, 0), 1: (-3, 1)}


@pytest.mark.parametrize("ball", [(-4.46, -0.15), (-4.48, 0), (-4.48, 0.25), (-4.48, -0.38)])
def test_the_keeper_clears_a_ball_from_just_before_its_line(scenario, ball):
    play = scenario("modern", config="division-b", ball=ball, ours=OURS, theirs={0: (4.3, 0)})
    play.run(
        5, always=lambda now: not now.conceded, eventually=lambda now: now.ball.position.x > -4
    )


@pytest.mark.parametrize("ball", [Vec(-3.773, 1.018), Vec(-4.2, 1.06)])
def test_a_ball_on_the_side_line_of_our_area_is_played_despite_an_opponent(scenario, ball):
    theirs = {0: (4.3, 0), 1: (ball.x, ball.y + 0.13, -pi / 2)}
    play = scenario("modern", config="division-b", ball=ball, ours=OURS, theirs=theirs)
    play.run(6, eventually=lambda now: now.ball.position.distance(ball) > 0.3)
