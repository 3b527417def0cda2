from math import pi

import numpy as np
import pytest

from coach import skills
from coach.model.drawing import Label, Shading
from coach.model.geometry import Vec, distance_to_segment
from coach.model.scene import Ball
from coach.teams import PerTeam
from drivers.settings_file import load_settings
from tests.coach.board import PLAY, Board, Doing, behind, held_by, ours, theirs

NO_LOBS = {"rules": {"lobs": False}}
GOAL, OUR_GOAL = Vec(1.35, 0.0), Vec(-1.35, 0.0)


def test_it_goes_round_the_ball(scenario):
    target = Vec(0.7, 0.0)
    play = scenario(Doing(skills.go_to, target, navigation="modern"), ours={0: (-0.7, 0)})
    play.run(
        2.6,
        always=lambda m: m.ball.position.length < 0.001,
        eventually=lambda m: m.ours[0].position.distance(target) < 0.02,
    )


def test_it_meets_a_rolling_ball_ahead_and_sooner_than_classic(scenario):
    def time_to_ball(strategy):
        play = scenario(
            strategy, ours={0: (0, -0.3, pi / 2)}, ball=(-0.9, 0.3), ball_velocity=(1.5, 0)
        )
        return play.run(
            5, eventually=lambda m: m.ours[0].position.distance(m.ball.position) < 0.12
        ).time

    assert time_to_ball("modern") < time_to_ball("classic") - 0.2


@pytest.mark.parametrize("side", [-1, 1])
def test_it_shoots_at_the_wider_gap(scenario, side):
    ball = (0.4, 0)
    keeper = {0: (0.9, 0.11 * side, pi)}
    play = scenario("modern", ours={0: behind(ball, GOAL)}, theirs=keeper, ball=ball)
    assert play.run(3, eventually=lambda m: m.scored).ball.position.y * side < 0


def test_it_passes_to_a_better_placed_mate_and_scores(scenario):
    ball = (-0.5, -0.5)
    play = scenario(
        "modern",
        ours={0: behind(ball, (0.5, 0.6)), 1: (0.6, 0.6, -2)},
        theirs={0: (-0.05, -0.42, pi), 1: (0.1, -0.8, pi)},
        overrides=NO_LOBS,
        ball=ball,
    )
    play.run(3, eventually=lambda m: m.roles[0] == "Passer" and m.commands[0].kick)
    play.run(2.5, eventually=lambda m: m.ours[1].position.distance(m.ball.position) < 0.14)
    play.run(4, eventually=lambda m: m.scored)


@pytest.mark.parametrize("lobs", [True, False])
def test_it_chips_over_a_wall_unless_lobs_are_banned(scenario, lobs):
    ball = (-0.75, 0)
    wall = {number: (-0.3, y, pi) for number, y in enumerate((-0.4, -0.2, 0, 0.2, 0.4))}
    play = scenario(
        "modern",
        ours={0: behind(ball, GOAL), 1: (0.7, 0.35, pi)},
        theirs=wall,
        ball=ball,
        overrides={"rules": {"lobs": lobs}},
    )
    play.run(2.5)
    assert any(m.ball.height > 0.15 and m.ball.position.x > -0.3 for m in play.history) == lobs


def test_it_passes_into_the_path_of_a_running_mate(settings):
    carrier = ours(0, -0.6, -0.6, 0.9, has_ball=True)
    mate = ours(1, 0.1, 0.6, velocity=Vec(0.9, 0.0))
    rivals = theirs(0, -0.1, -0.45, pi), theirs(1, -0.5, 0.9)
    settings = settings.overridden(NO_LOBS)
    reports = Board("modern", settings).show(held_by(carrier), carrier, mate, *rivals, ticks=5)
    assert (reports[0].role, reports[1].role) == ("Passer", "Receiver")
    assert reports[1].target.x > mate.position.x + 0.15


@pytest.mark.parametrize(("rival_y", "role"), [(-0.55, "Passer"), (0.0, "Dribbler")])
def test_it_does_not_turn_the_ball_into_an_opponent_to_pass(settings, rival_y, role):
    carrier, mate = ours(0, -0.4, -0.3, 2.9, has_ball=True), ours(1, 0.7, 0.3, pi)
    rivals = theirs(0, -0.6, rival_y), theirs(1, 0.85, -0.1, pi)
    roles = Board("modern", settings).roles(held_by(carrier), carrier, mate, *rivals, ticks=5)
    assert roles[0] == role


def test_it_shoots_with_the_first_touch(scenario):
    ball = Vec(1.1, -0.8)
    velocity = (Vec(0.3, 0.2) - ball).unit() * 2
    play = scenario("modern", ours={0: (0.25, 0.25, -0.8)}, ball=ball, ball_velocity=velocity)
    play.run(1.6, eventually=lambda m: m.scored)
    assert "one touch" in {m.states[0] for m in play.history}
    assert sum(m.ours[0].has_ball for m in play.history) < 9


def test_a_supporter_leaves_an_opponents_shadow(settings):
    board, ball = Board("modern", settings), Ball(Vec(-0.3, -0.5))
    shadow = theirs(0, 0.7, 0.6)
    reports = board.show(ball, ours(0, -0.6, -0.5), ours(1, 0.9, 0.8), shadow, ticks=30)
    assert reports[1].role == "Supporter"
    assert distance_to_segment(shadow.position, ball.position, reports[1].target) > 0.25


@pytest.mark.parametrize("seed", range(3))
def test_alone_it_beats_a_keeper_that_follows_the_ball(scenario, seed):
    ball = (0.3 * seed - 0.3, 0.4 * seed - 0.5)
    in_line = (*GOAL.towards(Vec(*ball), 0.5), pi)
    keeper = {"theirs": {0: in_line}, "opponent": Doing(skills.keep_goal)}
    play = scenario("modern", ours={0: behind(ball, GOAL)}, ball=ball, seed=seed, **keeper)
    play.run(15, eventually=lambda m: m.scored)


def test_it_shields_the_ball_from_a_close_opponent(scenario):
    ball = (-0.3, 0)
    play = scenario(
        "modern",
        ours={0: behind(ball, GOAL)},
        theirs={0: (0.25, 0.05, pi)},
        ball=ball,
        opponent=Doing(skills.fetch),
        overrides=NO_LOBS,
    )
    play.run(
        2,
        always=lambda m: not m.theirs[0].has_ball,
        eventually=lambda m: (
            m.ball.position.distance(m.theirs[0].position)
            > m.ours[0].position.distance(m.theirs[0].position)
        ),
    )


def test_it_wins_the_ball_in_a_duel(scenario):
    ball = (0.1, 0.2)
    play = scenario(
        "modern",
        ours={0: (-0.85, 0), 1: (-0.3, 0.1)},
        theirs={0: behind(ball, OUR_GOAL)},
        ball=ball,
        opponent=Doing(skills.pivot, GOAL),
    )
    play.run(2, eventually=lambda m: m.theirs[0].has_ball and m.roles[1] == "Tackler")
    play.run(8, eventually=lambda m: m.ours[1].has_ball and not m.theirs[0].has_ball)


def test_the_keeper_catches_a_shot_and_clears(scenario):
    ball = Vec(0.6, 0.3)
    velocity = (Vec(-1.35, 0.14) - ball).unit() * 2.6
    play = scenario("modern", ours={0: (-0.87, 0)}, ball=ball, ball_velocity=velocity)
    play.run(1.2, eventually=lambda m: m.ours[0].position.distance(m.ball.position) < 0.14)
    play.run(4, always=lambda m: not m.conceded, eventually=lambda m: m.ball.position.x > 0)


def test_the_keeper_covers_the_receiver_while_their_pass_is_on_its_way(settings):
    receiver, ball = theirs(1, -0.4, 0.7), Ball(Vec(-0.4, -0.4), Vec(0.0, 2.5))
    robots = ours(0, -0.87, 0), theirs(0, -0.4, -0.8), receiver
    keeper = Board("modern", settings).show(ball, *robots, ticks=2)[0]
    assert keeper.role == "Keeper"
    assert distance_to_segment(keeper.target, receiver.position, OUR_GOAL) < 0.12


@pytest.mark.parametrize(
    ("ball_x", "mark", "defence"),
    [
        (1, (-2.8, 1.3), "DEF3"),
        (1, (0.6, 1.5), "DEF2"),
        (0.5, (1.5, 2), "DEF2"),
    ],
)
def test_the_defence_is_chosen_by_threat_and_not_by_lot(ball_x, mark, defence):
    settings = load_settings("division-b")
    game = PLAY._replace(keepers=PerTeam(0, None))
    carrier = theirs(0, ball_x, -2, pi, has_ball=True)
    team = (
        ours(0, -4.3, 0),
        ours(1, ball_x - 0.6, -2),
        ours(2, -3.3, -0.4),
        ours(3, mark[0] - 0.3, 1),
    )
    for seed in range(3):
        board = Board("modern", settings, seed=seed)
        roles = board.roles(held_by(carrier), *team, carrier, theirs(1, *mark), game=game)
        assert roles == {0: "Keeper", 1: "Tackler", 2: "DEF3", 3: defence}


def test_the_quicker_robot_chases_and_not_the_nearer(settings):
    leaving = ours(0, -0.45, 0, pi, velocity=Vec(-0.9, 0.0))
    coming = ours(1, 0.6, 0, pi, velocity=Vec(-0.9, 0.0))
    assert Board("modern", settings).roles(Ball(Vec(0.0, 0.0)), leaving, coming)[1] == "Chaser"


def test_two_robots_equally_near_do_not_keep_swapping(settings):
    board, chasers = Board("modern", settings), set()
    for tick in range(20):
        ball = Ball(Vec(0.3, 0.03 * (-1) ** tick))
        roles = board.roles(ball, ours(0, 0, 0.6), ours(1, 0, -0.6))
        chasers |= {number for number, role in roles.items() if role == "Chaser"}
    assert len(chasers) == 1


def test_it_shows_its_options_and_its_rating_map(settings):
    board, carrier = Board("modern", settings), ours(0, 0.5, 0, has_ball=True)
    board.show(held_by(carrier), carrier, ours(1, 0, 0.6), theirs(0, -0.5, -0.5))
    shapes = board.coach.report().shapes
    labels = {shape.text.split()[0] for shape in shapes if isinstance(shape, Label)}
    assert labels == {"shot", "pass", "carry"}
    rating = next(shape for shape in shapes if isinstance(shape, Shading))
    free, marked, outside = rating.sample(np.array([0.5, -0.5, 0.0]), np.array([0.7, -0.5, 1.2]))
    assert free > marked >= outside == 0


def test_a_pair_marks_tightly_and_presses_only_a_carrier_that_dawdles(settings):
    carrier, mate = theirs(0, 0.2, 0.6, pi, has_ball=True), theirs(1, 0.1, -0.6, pi)
    scene = held_by(carrier), ours(0, -0.85, 0.2), ours(1, -0.5, -0.3), carrier, mate
    board = Board("modern", settings)
    marker = board.show(*scene, ticks=60)[1]
    assert (marker.role, marker.target.distance(mate.position) < 0.5) == ("DEF3", True)
    assert board.roles(*scene, ticks=200) == {0: "Keeper", 1: "Tackler"}
