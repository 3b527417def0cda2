from itertools import combinations
from math import pi
from random import Random

import pytest

from coach.model.geometry import Vec, distance_to_segment, wrap
from coach.playbook.plans import Carry, Pass
from coach.playbook.situation import Situation
from coach.strategies.classic.attack import ClassicAttack
from drivers.settings_file import load_settings
from tests.coach.board import CONTACT, Board, Doing, behind, held_by, ours, theirs

GOAL = Vec(1.35, 0.0)
CARRIER = ours(0, -0.7, 0.0, has_ball=True)
SCREEN = theirs(0, -0.3, 0.0, pi)  # hides the whole goal from the carrier


def situation(settings, *robots, plan=None):
    """The game as the attack reads it, with the first robot on the ball."""
    worlds = []
    spy = Doing(None)
    spy.play = lambda world: worlds.append(world) or {}
    Board(spy, settings).show(held_by(robots[0]), *robots)
    return Situation(worlds[0], carrier=worlds[0].robot(robots[0].id), attacking=True, plan=plan)


def pass_for(settings, aim, mate, *opponents):
    game = situation(settings, CARRIER, mate, *opponents, plan=Pass(mate.id, aim, 1.0))
    return ClassicAttack(settings).pass_to(game, game.carrier, game.world.robot(mate.id))


def test_the_chaser_wins_a_loose_ball_and_shoots_at_an_open_goal(scenario):
    play = scenario("classic", ours={0: (-0.5, 0.4, 2), 1: (-0.8, -0.6)}, ball=(0.2, 0.3))
    play.run(0.3, eventually=lambda m: m.roles[0] == "Chaser")
    play.run(
        3, always=lambda m: m.roles[1] != "Chaser", eventually=lambda m: m.roles[0] == "Shooter"
    )
    play.run(2, eventually=lambda m: m.scored)


def test_the_dribbler_carries_the_ball_until_the_goal_is_open(scenario):
    ball = (-0.4, 0)
    play = scenario("classic", ours={0: behind(ball, GOAL)}, theirs={0: (0.1, 0, pi)}, ball=ball)
    play.run(1, eventually=lambda m: m.roles[0] == "Dribbler")
    play.run(
        4, always=lambda m: not m.commands[0].kick, eventually=lambda m: m.roles[0] == "Shooter"
    )
    assert abs(play.run(2, eventually=lambda m: m.ball.position.x > 1.25).ball.position.y) < 0.2


def test_the_supporter_goes_where_both_goal_and_pass_are_open(settings):
    blocker = theirs(1, -0.2, 0.35)
    game = situation(settings, CARRIER, ours(1, 0.3, 0.7), SCREEN, blocker)
    cell = ClassicAttack(settings).support(game, [game.world.robot(1)])[1]
    ball = game.world.ball.position
    assert cell.distance(ball) > 0.6
    for opponent in (SCREEN, blocker):
        assert distance_to_segment(opponent.position, ball, cell) > 0.12
        assert distance_to_segment(opponent.position, cell, GOAL) > 0.12


@pytest.mark.parametrize(("config", "size"), [("2v2", 2), ("2v2", 4), ("division-b", 4)])
def test_supporters_get_cells_of_their_own_from_which_they_could_score(config, size):
    settings = load_settings(config).overridden({"ids": list(range(size))})
    field, random = settings.field, Random(1)

    def anywhere():
        return random.uniform(-1, 1) * field.half_length, random.uniform(-1, 1) * field.half_width

    for _ in range(12):
        x, y = anywhere()
        mates = [ours(number, x, y + 0.01 * number) for number in range(1, min(size, 3))]
        carrier = ours(0, *anywhere(), has_ball=True)
        game = situation(settings, carrier, *mates, theirs(0, *anywhere()), theirs(1, *anywhere()))
        cells = ClassicAttack(settings).support(game, mates).values()
        assert all(-0.4 < cell.x / field.half_length < 0.8 for cell in cells)
        assert all(one.distance(other) > 0.2 for one, other in combinations(cells, 2))


def test_it_passes_only_if_the_mate_would_open_the_goal_sooner(settings):
    def choice(mate):
        game = situation(settings, CARRIER, mate, SCREEN)
        return type(ClassicAttack(settings).choose(game, game.carrier))

    assert choice(ours(1, 0.3, 0.7)) is Pass
    assert choice(ours(1, -1.2, 0.7)) is Carry


@pytest.mark.parametrize(("way", "extra"), [(0.1, 1.0), (0.5, 0.3)], ids=["firm", "through"])
def test_a_pass_is_dosed_by_the_kick_curve(settings, way, extra):
    aim = Vec(0.6, 0.0)
    chosen = pass_for(settings, aim, ours(1, aim.x, way))
    assert (chosen.aim, chosen.chip) == (aim, 0)
    assert chosen.power == pytest.approx(0.0525 * (1300 - 140) ** 0.5 + extra, abs=0.01)


@pytest.mark.parametrize(("aside", "chip"), [(0.0, 2.5), (0.105, 2.5), (0.12, 0)])
def test_it_lobs_if_the_balls_edge_would_touch_a_rim(settings, aside, chip):
    assert pass_for(settings, Vec(0.6, 0), ours(1, 0.7, 0), theirs(0, 0, aside)).chip == chip


def test_with_lobs_banned_a_cut_lane_is_no_pass(settings):
    banned = settings.overridden({"rules": {"lobs": False}})
    assert pass_for(banned, Vec(0.6, 0), ours(1, 0.7, 0), theirs(0, 0, 0)) is None


@pytest.mark.parametrize(("angle", "faces_goal"), [(pi / 3 - 0.1, True), (pi / 3 + 0.1, False)])
def test_the_receiver_faces_the_goal_if_the_angle_is_small(settings, angle, faces_goal):
    point = Vec(0.0, 0.0)
    passer = ours(0, *Vec.polar(angle, 0.9 + CONTACT), angle + pi, has_ball=True)
    game = situation(settings, passer, ours(1, *point))
    facing = ClassicAttack(settings).first_touch(game, game.world.robot(1), point)
    assert facing == (GOAL if faces_goal else None)


@pytest.mark.parametrize("mate", [(0.4, 0.67, pi), (0.2, -0.85, 0)], ids=str)
def test_passer_and_receiver_complete_a_pass_and_score(scenario, mate):
    ball = (-0.6, 0)
    play = scenario(
        "classic", ours={0: behind(ball, GOAL), 1: mate}, theirs={0: (-0.15, 0)}, ball=ball
    )
    play.run(1, eventually=lambda m: m.roles == {0: "Passer", 1: "Receiver"})
    kick = play.run(3, eventually=lambda m: m.commands[0].kick)
    assert kick.ours[0].velocity.length < 0.3
    catch = play.run(2.5, eventually=lambda m: m.ours[1].has_ball)
    assert abs(wrap(catch.ours[1].heading - catch.ours[1].position.bearing(ball))) < 0.4
    play.run(3, eventually=lambda m: m.scored)


def test_the_receiver_gives_up_a_pass_that_deviates(scenario):
    ball = (-0.6, 0)
    places = {0: behind(ball, GOAL), 1: (0.4, 0.67, pi)}
    play = scenario("classic", ours=places, theirs={0: (-0.15, 0)}, ball=ball)
    now = play.run(4, eventually=lambda m: m.ball.position.x > -0.35)
    assert now.roles[1] == "Receiver"
    play.roll_ball(now.ball.position, (0, 0.7))
    play.run(0.6, eventually=lambda m: m.roles[1] != "Receiver")


def test_the_passer_does_not_freeze_waiting_for_a_dead_receiver(scenario):
    ball = (-0.6, 0)
    play = scenario(
        "classic",
        ours={0: behind(ball, GOAL), 1: (0.9, 0.9)},
        theirs={0: (-0.15, 0), 1: (1.1, 0.5)},
        ball=ball,
        overrides={"simulator": {"dead": ["blue1"]}},
    )
    play.run(8, eventually=lambda m: m.ball.velocity.length > 1.1)


def test_a_lone_dribbler_does_not_freeze_before_a_covered_goal(scenario):
    wall = {number: (0.9, y, pi) for number, y in enumerate((-0.38, -0.19, 0, 0.19, 0.38))}
    play = scenario("classic", ours={0: behind((0, 0), GOAL)}, theirs=wall)
    play.run(9, eventually=lambda m: m.commands[0].kick)


def test_a_shot_along_a_vertical_line_is_no_special_case(scenario):
    play = scenario("classic", ours={0: (0.5, -0.6, pi / 2)}, ball=(0.5, 0), config="2v2-perfect")
    play.run(4, eventually=lambda m: m.scored)


def test_a_robot_that_has_crossed_the_line_comes_back_and_plays(scenario):
    play = scenario("classic", ours={0: (-0.3, 1.18, pi / 2)})
    play.run(
        5,
        always=lambda m: play.settings.field.contains(m.targets[0]),
        eventually=lambda m: m.scored,
    )


@pytest.mark.parametrize("x", [-1.2, 1.2])
def test_a_ball_at_rest_in_an_area_is_fetched(scenario, x):
    play = scenario("classic", ours={0: (x / 3, 0.3)}, ball=(x, 0.2))
    play.run(4, eventually=lambda m: m.ours[0].has_ball)
