from math import hypot

import pytest

from coach import skills
from coach.model.geometry import Vec
from coach.model.scene import Ball
from tests.coach.board import Board, Doing, ours, theirs

AWAY = (0.0, 0.95)
TARGET = Vec(0.8, 0.0)


def command(settings, robot, *others):
    """What a robot that faces +x is told, once the acceleration limit no longer shapes it."""
    board = Board(Doing(skills.go_to, TARGET, Vec(1e6, 0)), settings)
    return board.show(Ball(Vec(*AWAY)), robot, *others, ticks=30)[0].command


@pytest.mark.parametrize(
    "obstacles", [[(0, 0)], [(0, 0.05)], [(0, -0.05)], [(-0.3, 0.05), (0.3, -0.15)]], ids=str
)
def test_it_goes_round_robots_without_touching_or_blocking(scenario, obstacles):
    play = scenario(
        Doing(skills.go_to, TARGET),
        ours={0: (-0.85, 0)},
        theirs=dict(enumerate(obstacles)),
        ball=AWAY,
    )
    play.run(
        4,
        always=lambda m: all(m.ours[0].position.distance(at) > 0.185 for at in obstacles),
        eventually=lambda m: m.ours[0].position.distance(TARGET) < 0.03,
    )


@pytest.mark.parametrize("side", [-1, 1])
def test_it_turns_to_the_side_that_the_obstacle_leaves_free(settings, side):
    assert command(settings, ours(0, 0, 0), theirs(0, 0.3, 0.03 * side)).left * side < -0.1


def test_robots_behind_are_ignored(settings):
    assert command(settings, ours(0, 0, 0), theirs(0, -0.23, 0.05)) == command(
        settings, ours(0, 0, 0)
    )


def test_avoidance_grows_with_the_closing_speed(settings):
    still, oncoming = (
        command(settings, ours(0, 0, 0), theirs(0, 0.42, -0.03, velocity=Vec(-speed, 0.0)))
        for speed in (0.0, 0.9)
    )
    assert oncoming.left > still.left + 0.05


@pytest.mark.parametrize(("distance", "speed"), [(0.8, 0.9), (0.1, 0.45), (0.05, 0.225)])
def test_full_speed_falls_off_in_proportion_near_the_target(settings, distance, speed):
    robot = ours(0, TARGET.x - distance, 0, velocity=Vec(speed, 0.0))
    assert command(settings, robot).forward == pytest.approx(speed, rel=0.05)


def test_a_target_beside_another_robot_is_approached_slowly_and_straight(settings):
    sent = command(settings, ours(0, TARGET.x - 0.25, 0), theirs(0, TARGET.x, 0.21))
    assert hypot(sent.forward, sent.left) == pytest.approx(0.3)
    assert sent.left == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("navigation", ["classic", "modern"])
def test_it_goes_round_an_area(scenario, navigation):
    target = Vec(1.2, -0.7)
    errand = Doing(skills.go_to, target, navigation=navigation)
    play = scenario(errand, ours={0: (1.2, 0.7)}, ball=AWAY)
    play.run(
        5,
        always=lambda m: not play.settings.field.in_area(m.ours[0].position, 0.07),
        eventually=lambda m: m.ours[0].position.distance(target) < 0.03,
    )
