from itertools import combinations

import pytest

from coach import Vec
from coach.strategies.subsumption.architecture import select
from coach.strategies.subsumption.behaviours import BEHAVIOURS
from coach.strategies.subsumption.perceptions import Perception
from tests.coach.strategies.table import KEEPER, at, kicked, on_table

WE, ME, AHEAD, CLOSE, UNMARKED, PAST = Perception
OPEN_SPOT = (0.37, 0.6)


def team(ours, **arguments):
    return on_table("subsumption", KEEPER | ours, **arguments)


@pytest.mark.parametrize(
    ("perceived", "name"),
    [
        (set(), "Defend"),
        ({CLOSE}, "Attack"),
        ({AHEAD, CLOSE}, "GetOpen"),
        ({AHEAD, PAST}, "Attack"),
        ({WE, AHEAD, CLOSE}, "Follow"),
        ({WE, AHEAD, UNMARKED}, "GetOpen"),
        ({WE, ME, AHEAD}, "Attack"),
        ({WE, ME, AHEAD, UNMARKED}, "GetOpen"),
    ],
)
def test_inhibition_and_watch(perceived, name):
    assert select(BEHAVIOURS, perceived).name == name


def test_any_perceptions_leave_exactly_one_behaviour():
    subsets = [set(some) for size in range(7) for some in combinations(Perception, size)]
    assert {select(BEHAVIOURS, some) for some in subsets} == set(BEHAVIOURS)


@pytest.mark.parametrize(("ball_y", "y"), [(0.1, 0.1), (-0.6, -0.25)])
def test_the_keeper_stays_level_with_the_ball_between_the_posts(ball_y, y):
    play = team({1: (1, 0.6)}, ball=(-0.5, ball_y))
    assert play.run(2, eventually=at(0, -1.31, y, 0.01)).roles[0] == "Keeper"


def test_the_keeper_never_kicks_and_a_field_player_comes_for_its_ball():
    play = team({1: (-0.6, 0.1)}, ball=(-1.215, 0))
    assert play.run(1, always=lambda now: not now.commands[0].kick).roles[1] == "Attack"


def test_a_keeper_that_may_not_cross_the_area_goes_round_it(scenario):
    play = scenario("subsumption", ours={0: (-1.15, -0.5), 1: (0.5, 0.8)}, ball=(0, 0.1))
    play.run(3, eventually=lambda now: now.ours[0].position.y > 0)


def test_defenders_go_home_apart_and_face_the_ball():
    ours = {1: (-0.2, 0.07), 2: (-0.2, -0.07), 3: OPEN_SPOT}
    play = team(ours, theirs={0: (0.4, -0.6)}, ball=(0.3, -0.6))
    end = play.run(5, always=lambda now: now.roles[1] == now.roles[2] == "Defend")
    for robot in (end.ours[1], end.ours[2]):
        assert robot.position.distance(Vec(-1.37, 0)) == pytest.approx(0.5, abs=0.03)
        assert robot.heading == pytest.approx(robot.position.bearing(end.ball.position), abs=0.05)
    assert end.ours[1].position.distance(end.ours[2].position) > 0.25


@pytest.mark.parametrize(("x", "role"), [(-0.45, "Attack"), (-0.55, "Defend")])
def test_a_defender_attacks_a_close_ball(x, role):
    assert team({1: (x, 0), 2: OPEN_SPOT}, theirs={0: (0.1, 0)}).step().roles[1] == role


def test_the_foremost_player_gets_open_and_stays_until_the_ball_is_past():
    play = team({1: (-0.9, 0.5), 2: (0.2, 0)}, theirs={0: (-0.2, -0.6)}, ball=(-0.3, -0.6))
    assert play.run(3, eventually=at(2, *OPEN_SPOT, 0.1)).roles[2] == "GetOpen"
    play.roll_ball(play.history[-1].ours[1].position + Vec(0.12, 0), (0, 0))
    assert play.run(0.5).roles == {0: "Keeper", 1: "Attack", 2: "GetOpen"}
    play.roll_ball((0.8, 0.4), (0, 0))
    assert play.run(0.5).roles[2] == "Attack"


def test_followers_run_at_the_ball_without_bumping_the_attacker():
    play = team({1: (-0.1, 0), 2: (-0.3, 0.5)})
    end = play.run(3, always=lambda now: now.ours[1].position.distance(now.ours[2].position) > 0.13)
    assert end.roles[2] == "Follow"
    assert end.ours[2].position.distance(end.ball.position) < 0.4


@pytest.mark.parametrize("start", [(-0.2, 0.3), (0.2, 0.3)])
def test_the_attacker_dribbles_from_either_side_and_kicks_only_in_range(start):
    play = team({1: start}, ball=(0, 0.3))
    shot = play.run(8, always=lambda now: now.ball.position.x > -0.02, eventually=kicked)
    assert shot.ball.position.distance(Vec(1.37, 0)) < 0.5
    play.run(2, eventually=lambda now: now.scored)


@pytest.mark.parametrize("ball", [(0.3, 0.74), (-0.5, -0.74), (1.28, 0.68), (-1.28, -0.68)])
def test_the_attacker_frees_a_ball_from_a_wall_or_corner(ball):
    play = team({1: (ball[0] * 0.7, ball[1] * 0.6)}, ball=ball)
    play.run(15, eventually=lambda now: abs(now.ball.position.y) < 0.5)


def test_shots_across_the_goal_beat_a_keeper_that_shadows_the_ball():
    theirs, goals = {0: (1.31, 0), 1: (-1.2, 0.7)}, 0
    for seed, y in enumerate((-0.5, -0.3, -0.1, 0.1, 0.3, 0.5)):
        play = team({1: (0.65, y)}, theirs=theirs, opponent="dteam", ball=(0.8, y), seed=seed)
        goals += play.run(6).scored
    assert goals >= 2


def test_a_runner_goes_round_a_robot_that_is_dead_ahead():
    theirs = {0: (-0.3, 0), 1: (0.4, -0.6)}
    play = team({1: (0, 0), 2: OPEN_SPOT}, theirs=theirs, ball=(0.3, -0.6))
    end = play.run(4, always=lambda now: now.theirs[0].position.distance(Vec(-0.3, 0)) < 0.005)
    assert end.ours[1].position.x < -0.8


@pytest.mark.parametrize(
    ("opponent", "passes"),
    [
        ((0, 0.55), False),  # in the corridor
        ((1.2, 0.6), False),  # it has no far end
        ((0, 0.3), True),  # beside it
        ((-0.9, 0.6), True),  # behind the passer
    ],
)
def test_the_corridor(opponent, passes):
    play = team({1: (-0.6, 0.6), 2: OPEN_SPOT}, theirs={0: opponent}, ball=(-0.5, 0.6))
    assert (play.step().states[1] == "pass") == passes


@pytest.mark.parametrize("mate", [(-0.2, 0), (-1.1, 0.5)])
def test_no_pass_goes_to_a_teammate_who_is_near_or_behind(mate):
    assert team({1: (-0.6, 0), 2: mate}, ball=(-0.5, 0)).step().states[1] != "pass"


@pytest.mark.parametrize("ball", [(-0.4, 0), (-0.6, 0.5), (0.1, -0.3)])
def test_a_pass_reaches_the_open_player_who_goes_on_to_score(ball):
    play = team({1: (ball[0] - 0.1, ball[1] - 0.1), 2: OPEN_SPOT}, theirs={0: (-1, -0.6)})
    play.roll_ball((-0.9, -0.6), (0, 0))  # their ball, so that number 2 gets open
    play.run(0.3)
    play.roll_ball(ball, (0, 0))
    play.run(10, eventually=lambda now: now.ours[2].has_ball)
    assert max(now.ours[1].position.distance(now.ball.position) for now in play.history[10:]) > 0.2
    play.run(8, eventually=lambda now: now.scored)
    assert {"GetOpen", "Attack"} <= {now.roles[2] for now in play.history}
