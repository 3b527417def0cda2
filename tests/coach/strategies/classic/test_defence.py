from collections import Counter
from math import pi

import pytest

from coach import skills
from coach.model.geometry import Vec, distance_to_segment
from coach.model.scene import Ball
from coach.teams import Stance
from tests.coach.board import Board, Doing, behind, held_by, ours, theirs

GOAL = Vec(-1.35, 0.0)
DEFENCES = ("DEF1", "DEF2", "DEF3", "DEF4")
BALL, SECOND = Vec(0.5, -0.7), Vec(-0.1, 0.7)
PAIR = ours(0, -0.85, 0), ours(1, -0.3, 0.2)


def only(defence):
    odds = [int(name == defence) for name in DEFENCES]
    return {"classic": {"normal": {"our_half": odds, "their_half": odds}}}


def under_attack(scenario, defence, **rules):
    """Their robot 0 holds the ball, facing robot 1, and our defence has had time to form."""
    opponent = Doing(lambda world, robot: _their_order(world, robot, opponent.pass_extra))
    opponent.pass_extra = None
    play = scenario(
        "classic",
        ours={0: (-0.85, -0.1), 1: (-0.3, 0.2)},
        theirs={0: behind(BALL, SECOND), 1: (*SECOND, SECOND.bearing(BALL))},
        ball=BALL,
        opponent=opponent,
        overrides=only(defence) | {"rules": rules},
    )
    return play, opponent, play.run(1.8)


def _their_order(world, robot, pass_extra):
    second = -SECOND  # in their own axes
    if robot.id == 1:
        return skills.go_to(world, robot, second)
    if pass_extra is None:
        return skills.pivot(world, robot, second)
    if not robot.has_ball:
        return skills.go_to(world, robot, robot.position)
    return skills.kick(world, robot, second, 1.9 + pass_extra, 2.5 * (pass_extra > 0))


def test_each_defence_takes_its_post(scenario):
    post = {}
    for defence in DEFENCES:
        play, _, now = under_attack(scenario, defence)
        assert now.roles == {0: "Keeper", 1: defence}
        assert distance_to_segment(now.ours[0].position, now.ball.position, GOAL) < 0.04
        post[defence] = now.ours[1].position
    field, on_lane = play.settings.field, BALL.between(SECOND, 0.75)
    assert post["DEF1"].distance(BALL.between(SECOND)) < 0.07
    assert post["DEF2"].distance(SECOND.between(GOAL)) < 0.07
    assert distance_to_segment(post["DEF3"], SECOND, GOAL) < 0.04
    assert field.in_area(post["DEF3"], 0.2)
    assert not field.in_area(post["DEF3"], 0.08)
    assert post["DEF4"].distance(on_lane) == pytest.approx(0.25, abs=0.05)
    assert post["DEF4"].distance(GOAL) < on_lane.distance(GOAL) - 0.1


@pytest.mark.parametrize(
    ("defence", "extra", "lobs", "cut"),
    [
        ("DEF1", 0, True, True),
        ("DEF1", 0.2, False, True),
        ("DEF4", 0, True, True),
        ("DEF3", 0, True, False),
    ],
    ids=["DEF1", "DEF1 with lobs banned", "DEF4 steps in", "DEF3 stays"],
)
def test_who_cuts_a_pass(scenario, defence, extra, lobs, cut):
    play, opponent, _ = under_attack(scenario, defence, lobs=lobs)
    opponent.pass_extra = extra
    end = play.run(2.5, eventually=lambda m: m.ours[1].has_ball or m.ball.position.y > 0.48)
    assert end.ours[1].has_ball == cut


def passing(settings, defence, defender, keeper=PAIR[0], speed=2.0):
    """Our reports just after their pass is played."""
    board = Board("classic", settings.overridden(only(defence)))
    carrier, second = theirs(0, *behind(BALL, SECOND), has_ball=True), theirs(1, *SECOND)
    assert board.roles(held_by(carrier), keeper, defender, carrier, second)[1] == defence
    ball = Ball(BALL.towards(SECOND, 0.1), (SECOND - BALL).unit() * speed)
    return board.show(ball, keeper, defender, carrier._replace(has_ball=False), second, ticks=3)


@pytest.mark.parametrize(("speed", "state"), [(1.5, "receive"), (4.5, "go to")])
def test_def2_leaves_its_post_only_if_it_would_be_first(settings, speed, state):
    keeper = ours(0, *GOAL.towards(SECOND, 0.55))
    report = passing(settings, "DEF2", ours(1, -0.35, 0.2), keeper, speed)[1]
    assert (report.role, report.state) == ("DEF2", state)


@pytest.mark.parametrize(("defence", "swaps"), [("DEF2", True), ("DEF3", True), ("DEF4", False)])
def test_on_their_pass_a_defender_on_the_line_becomes_the_keeper(settings, defence, swaps):
    reports = passing(settings, defence, ours(1, *SECOND.between(GOAL)), ours(0, -0.85, -0.2))
    roles = [reports[0].role, reports[1].role]
    assert roles == ([defence, "Keeper"] if swaps else ["Keeper", defence])


@pytest.mark.parametrize(
    ("stance", "x", "odds"),
    [
        (Stance.DEFENSIVE, -0.4, (2, 38, 58, 2)),
        (Stance.DEFENSIVE, 0.6, (10, 40, 40, 10)),
        (Stance.NORMAL, -0.4, (15, 35, 35, 15)),
        (Stance.NORMAL, 0.6, (20, 30, 10, 40)),
        (Stance.OFFENSIVE, -0.4, (15, 35, 35, 15)),
        (Stance.OFFENSIVE, 0.6, (40, 10, 5, 45)),
    ],
)
def test_defences_are_drawn_with_the_stances_odds(settings, stance, x, odds):
    board, drawn = Board("classic", settings, stance), Counter()
    for turn in range(600):  # each new carrier brings a new draw
        carrier = theirs(turn % 2, x, -0.7, has_ball=True)
        other = theirs(1 - turn % 2, 0.2, 0.7)
        drawn[board.roles(held_by(carrier), *PAIR, carrier, other)[1]] += 1
    assert [drawn[name] / 6 for name in DEFENCES] == pytest.approx(odds, abs=6)


def test_a_defence_holds_while_their_ball_slips_or_wavers_on_the_halfway_line(settings):
    board, roles = Board("classic", settings), set()
    for tick in range(60):
        carrier = theirs(0, 0.02 * (-1) ** (tick // 3), -0.7, pi / 2, has_ball=tick % 10 < 6)
        roles.add(board.roles(held_by(carrier), *PAIR, carrier, theirs(1, 0.2, 0.7))[1])
    assert len(roles) == 1
    assert roles < set(DEFENCES)


@pytest.mark.parametrize("y", [-0.6, 0.6])
def test_def_waits_in_our_half_and_follows_the_ball_sideways(scenario, y):
    places = {0: (-0.85, 0), 1: (-0.2, 0)}
    end = scenario("classic", ours=places, theirs={0: (1.0, y * 1.4)}, ball=(0.8, y)).run(1.3)
    assert end.roles == {0: "Keeper", 1: "DEF"}
    assert end.ours[1].position.x < 0
    assert end.ours[1].position.y == pytest.approx(y, abs=0.2)


@pytest.mark.parametrize(
    ("stance", "ball", "chases"),
    [
        (Stance.NORMAL, Ball(Vec(0.0, 0.3)), True),
        (Stance.NORMAL, Ball(Vec(0.0, 0.3), Vec(0.0, -1.5)), False),
        (Stance.NORMAL, Ball(Vec(0.7, 0.3)), False),
        (Stance.OFFENSIVE, Ball(Vec(0.0, 0.3), Vec(0.0, -1.5)), True),
        (Stance.OFFENSIVE, Ball(Vec(0.7, 0.3)), True),
    ],
)
def test_a_slow_near_ball_is_chased_and_every_ball_when_offensive(settings, stance, ball, chases):
    roles = Board("classic", settings, stance).roles(ball, *PAIR, theirs(0, 0.9, 0.6), ticks=2)
    assert roles == {0: "Keeper", 1: "Chaser" if chases else "DEF"}


def test_the_tackler_takes_the_ball_from_an_opponent_that_dawdles(scenario):
    places = {0: (-0.85, 0), 1: (-0.4, 0.3)}
    play = scenario("classic", ours=places, theirs={0: behind((0.2, 0), GOAL)}, ball=(0.2, 0))
    play.run(5, eventually=lambda m: m.roles == {0: "Keeper", 1: "Tackler"})
    play.run(6, eventually=lambda m: m.roles[1] in ("Dribbler", "Shooter", "Passer"))


def test_the_keeper_gets_onto_the_line_first_and_then_falls_back(scenario):
    ball = Vec(0.7, 0.0)
    play = scenario("classic", ours={0: (-0.1, 0.5)}, theirs={0: behind(ball, GOAL)}, ball=ball)
    on_line = play.run(1.5, eventually=lambda m: abs(m.ours[0].position.y) < 0.1)
    assert on_line.roles[0] == "Keeper"
    assert on_line.ours[0].position.x > -0.55  # the straight way home would be at -0.7 by now
    play.run(1.8, eventually=lambda m: m.ours[0].position.distance(Vec(-0.88, 0)) < 0.06)


def test_the_keeper_keeps_up_with_a_dribbler(scenario):
    ball = Vec(-0.3, -0.6)
    play = scenario(
        "classic",
        ours={0: GOAL.towards(ball, 0.56)},
        theirs={0: behind(ball, GOAL)},
        ball=ball,
        opponent=Doing(skills.dribble, Vec(0.2, -0.7), -GOAL),
    )
    end = play.run(
        2.2, always=lambda m: distance_to_segment(m.ours[0].position, m.ball.position, GOAL) < 0.08
    )
    assert end.ball.position.y > 0.5


@pytest.mark.parametrize("y", [-0.15, 0.15])
def test_the_keeper_moves_onto_a_shot_and_catches_it(scenario, y):
    ball = Vec(0.6, 2 * y)
    velocity = (Vec(-1.35, y) - ball).unit() * 2.5
    play = scenario("classic", ours={0: (-0.87, 0)}, ball=ball, ball_velocity=velocity)
    play.run(0.4, eventually=lambda m: m.states[0] == "save")
    play.run(1, eventually=lambda m: m.ours[0].has_ball)
    play.run(0.2, eventually=lambda m: m.roles[0] in ("Shooter", "Dribbler"))
    play.run(0.1, always=lambda m: m.ours[0].has_ball or m.ball.velocity.x > 2)
