"""Robots near the ball, the lines and the walls when play stops or starts."""

import pytest

from coach import Strategy, skills
from coach.model.geometry import Vec, distance_to_segment
from coach.model.intent import Intent
from coach.model.scene import Ball, Placement
from coach.referee.state import Phase
from tests.coach.compliance.league import Controlled

KEEPER = {0: (-4.35, 0)}


@pytest.mark.parametrize(
    ("ball", "ours", "theirs"),
    [
        ((-3.8, 1.3), (-3.8, 1.13), (1, 1)),  # between the ball and our area
        ((-3.2, 0.2), (-3.37, 0.2), (1, 1)),
        ((3.0, 0.0), (3.15, 0.0), (1, 1)),  # and theirs
        ((-4.369, -3.034), (-4.173, -2.801), (-4.076, -2.397)),  # an opponent stands in the way out
    ],
)
def test_a_robot_makes_way_without_touching_the_ball(ball, ours, theirs):
    league = Controlled("modern", KEEPER | {1: ours}, {1: theirs}, ball)
    league.command("STOP")
    league.run(2.5)
    assert min(league.run(0.5, watch=lambda: league.nearest)) > 0.59
    assert league.ball.distance(Vec(*ball)) < 0.01
    assert league.fouls == []


@pytest.mark.parametrize(
    ("ball", "ours", "spot"),
    [
        ((4.49, 1.29), (4.59, 1.16), (3.5, -2.8)),  # shut in by the ball and their area
        ((-4.28, 2.79), (-4.0, 2.85), (-2.4, 0)),  # in a corner, with no room on either side
    ],
)
def test_a_robot_that_is_shut_in_still_clears_the_way_for_their_placement(ball, ours, spot):
    league = Controlled("modern", KEEPER | {1: ours}, {0: (4.35, 0)}, ball)
    league.command("BALL_PLACEMENT_YELLOW", designated_position=Vec(*spot))
    league.run(4)
    assert distance_to_segment(league.ours[1], Vec(*ball), Vec(*spot)) > 0.59
    assert league.ball.distance(Vec(*ball)) < 0.01


@pytest.mark.parametrize("taker", [(0.13, 0.0), (0.6, 0.05), (0.0, -0.14)])
def test_a_kick_off_taker_goes_round_the_ball_and_touches_it_only_to_kick(taker):
    league = Controlled("modern", KEEPER | {1: taker, 2: (-2, 1)}, {0: (4.35, 0)})
    league.command("PREPARE_KICKOFF_BLUE")
    league.run(2.5)
    assert league.ball.length < 0.005
    league.command("NORMAL_START")
    league.run(4, until=lambda: league.game.phase is Phase.PLAY)
    assert league.truth.ball.velocity.length > 0.7
    league.run(1)
    assert league.fouls == []


@pytest.mark.parametrize("start", [(-4.65, 0.63), (-4.68, -0.8)])
def test_a_keeper_beside_its_goal_goes_round_the_goals_wall(start):
    league = Controlled("modern", {0: start, 1: (0, 2)}, ball=(2, 0))
    league.command("STOP")
    league.run(2.5, until=lambda: abs(league.ours[0].y) < 0.3)


class Fetching(Strategy):
    def play(self, world):
        return {1: skills.fetch(world, world.robot(1))}


def test_nobody_follows_a_ball_that_is_out_before_the_referee_has_said_so():
    league = Controlled(Fetching, KEEPER | {1: (0, 1.5)}, ball=(0.5, 3.2))
    league.command("FORCE_START")
    assert min(league.run(2, watch=lambda: league.nearest)) > 0.59
    league.match.place(Placement(Ball(Vec(0.5, 3.0))))
    league.run(2, until=lambda: league.nearest < 0.15)


class Swerving(Strategy):
    def play(self, world):
        robot = world.robot(1)
        velocity = Vec(3, 0) if robot.position.y > 2.7 else Vec(0, 3)
        return {1: Intent(robot.position, 0.0, velocity=velocity)}


def test_a_robot_brakes_for_the_wall_before_it_turns_along_it():
    league = Controlled(Swerving, KEEPER | {1: (-2, 0)})
    league.command("FORCE_START")
    assert 2.9 < max(league.run(2.5, watch=lambda: league.ours[1].y)) < 3.2
