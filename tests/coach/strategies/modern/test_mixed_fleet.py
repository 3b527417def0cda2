from math import hypot, pi

import pytest

from coach import skills
from coach.codec import Reply
from coach.commands import Command
from coach.model.geometry import Vec
from coach.model.scene import Ball, Scene
from coach.safety.wire import safe_command
from tests.coach.board import PLAY, Board, Doing, behind, ours

BALL, NEARER, FURTHER = Ball(Vec(0.3, 0.0)), ours(0, 0.3, 0.6), ours(1, 0.3, -0.7)


def differing(table, **keys):
    return {"blue": {table: {"per_robot": {0: keys}}}}


def test_each_robot_is_held_to_its_own_limits(scenario):
    def cross(world, robot):
        return skills.go_to(world, robot, Vec(0.8, robot.position.y))

    places = {0: (-0.8, 0.5), 1: (-0.8, -0.5)}
    strategy = Doing(cross, navigation="modern")
    play = scenario(strategy, ours=places, overrides=differing("robots", max_speed=0.4))
    play.run(1)
    fastest = [max(hypot(*m.commands[n][:2]) for m in play.history) for n in places]
    assert fastest == pytest.approx([0.4, 0.9], abs=0.01)
    assert [safe_command(Command(2), play.settings.blue, n).forward for n in places] == [0.4, 0.9]


@pytest.mark.parametrize(
    ("keys", "chaser"), [({}, 0), ({"max_speed": 0.4}, 1), ({"dribbler": False}, 1)]
)
def test_the_ball_is_left_to_the_abler_robot(settings, keys, chaser):
    board = Board("modern", settings.overridden(differing("robots", **keys)))
    assert board.roles(BALL, NEARER, FURTHER)[chaser] == "Chaser"


@pytest.mark.parametrize(
    ("reply", "chaser"),
    [
        (Reply(0, battery=16, charge=1, received=10), 0),
        (Reply(0, charge=0.1, received=10), 1),
        (Reply(0, battery=12, received=10), 1),
        (Reply(0, battery=12, charge=0.1, received=1), 0),
    ],
    ids=["sound", "uncharged", "flat", "long ago"],
)
def test_what_a_robot_says_of_itself_counts_in_who_chases(settings, reply, chaser):
    coach = Board("modern", settings.overridden({"radio": {"low_battery": 14}})).coach
    coach.tick(Scene(10.0, BALL, (NEARER, FURTHER)), PLAY, replies={"blue0": reply})
    assert coach.report().robots[chaser].role == "Chaser"


@pytest.mark.parametrize("chipper", [True, False])
def test_only_a_robot_with_a_chipper_plans_a_chip(scenario, chipper):
    ball, goal = (-0.75, 0), (1.35, 0)
    play = scenario(
        "modern",
        ours={0: behind(ball, goal), 1: (0.7, 0.35, pi)},
        theirs={n: (-0.3, y, pi) for n, y in enumerate((-0.4, -0.2, 0, 0.2, 0.4))},
        ball=ball,
        overrides=differing("kick", chip=chipper) | {"learn": False},
    )
    play.run(1.5)
    assert any(m.commands[0].kick for m in play.history) == chipper


def test_a_robot_without_a_dribbler_scores_among_robots_that_have_one(scenario):
    overrides = differing("robots", dribbler=False)
    play = scenario(Doing(skills.shoot), ours={0: (0.6, 0.4)}, overrides=overrides)
    play.run(5, always=lambda m: not m.commands[0].dribble, eventually=lambda m: m.scored)


def test_a_robot_that_turns_slowly_takes_a_free_ball_from_behind(scenario):
    slow = {"robots": {"max_turn_rate": 1.0}}
    play = scenario("modern", ours={0: (0.5, 0.3, 0.0)}, ball=(0, 0), overrides=slow)
    play.run(3, eventually=lambda now: now.ours[0].position.length < 0.12)
    assert max(abs(now.ours[0].heading) for now in play.history) < 0.3
