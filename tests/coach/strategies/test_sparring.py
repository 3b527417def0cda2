from math import pi, radians

import pytest

from coach import Vec
from coach.model.geometry import wrap
from tests.coach.strategies.table import KEEPER, at, course, kicked, on_table

FIVE = KEEPER | {1: (-1, 0.6), 2: (-0.9, -0.6), 3: (0.9, 0.6), 4: (0.9, -0.6)}


def heads(moment, number, angle):
    velocity = course(moment, number)
    return velocity.length > 0.29 and abs(wrap(velocity.angle - angle)) < 0.35


class TestBasic:
    def test_places_while_the_ball_is_far(self):
        now = on_table("basic", FIVE).step()
        places = [(-0.685, 0), (-0.3, 0), (-0.3, 0.7), (-0.06, 0), (-0.3, -0.7)]
        assert list(now.targets.values()) == [pytest.approx(place, abs=0.01) for place in places]

    @pytest.mark.parametrize(
        ("number", "distance", "state"),
        [
            (1, 0.45, "get behind"),
            (1, 0.25, "charge"),
            (0, 0.25, "get behind"),
            (0, 0.09, "charge"),
        ],
    )
    def test_a_near_ball(self, number, distance, state):
        assert on_table("basic", FIVE | {number: (0, distance)}).step().states[number] == state

    def test_it_kicks_even_towards_its_own_goal(self):
        play = on_table("basic", {3: (0.25, 0, pi)})
        assert play.run(2, eventually=kicked).ball.velocity.x < -0.4

    def test_all_but_the_striker_run_from_a_teammate(self):
        now = on_table("basic", FIVE | {1: (0.6, 0.6)}).step()
        assert heads(now, 1, pi)
        assert now.states[3] == "get behind"


class TestBrian:
    @pytest.mark.parametrize(("x", "kicks"), [(-1.1, True), (0, False), (0.6, True), (1.05, True)])
    def test_it_runs_through_the_ball_and_kicks_when_deep_or_in_range(self, x, kicks):
        play = on_table("brian", {0: (x, 0)}, ball=(x + 0.1, 0))
        end = play.run(0.4, always=lambda now: now.time > 0.1 or now.roles[0] == "Dribbler")
        assert end.ball.velocity.x > 0.2
        assert kicked(end) == kicks

    def test_the_nearest_players_go_behind_the_ball(self):
        now = on_table("brian", {0: (-0.08, 0.3), 1: (-0.08, -0.33), 2: (-0.5, 0)}).step()
        assert now.roles == {0: "Chaser", 1: "Chaser", 2: "Support"}
        assert heads(now, 0, -pi / 2)

    @pytest.mark.parametrize(("y", "swerve"), [(0.3, 60), (-0.3, -60)])
    def test_it_swerves_round_a_near_ball(self, y, swerve):
        now = on_table("brian", {0: (0.11, y)}, ball=(0, y)).step()
        assert heads(now, 0, pi + radians(swerve))

    def test_the_rearmost_goes_back_from_their_half(self):
        now = on_table("brian", {0: (0.3, 0.3), 1: (0.9, 0)}, ball=(1.1, 0)).step()
        assert now.targets[0] == (0, 0)

    def test_the_rest_avoid_opponents_then_teammates_or_follow_the_ball(self):
        ours = {0: (-0.2, 0), 1: (-0.8, 0.5), 2: (-0.6, 0.5), 3: (-0.8, 0)}
        now = on_table("brian", ours, theirs={0: (-0.8, 0.65)}).step()
        assert heads(now, 1, -pi / 2)
        assert heads(now, 2, 0)
        assert now.targets[3] == pytest.approx((0, 0), abs=0.001)


class TestDTeam:
    @pytest.mark.parametrize(
        ("place", "ball", "state"),
        [
            ((-1.31, 0), (-1.34, 0.5), "chase"),
            ((-1.2, 0), (0, 0), "return"),
            ((-1.31, 0.3), (0, 0.5), "return"),
            ((-1.31, 0), (0, 0.2), "track"),
            ((-1.31, 0), (0, 0.005), "wait"),
        ],
    )
    def test_the_keeper(self, place, ball, state):
        assert on_table("dteam", FIVE | {0: place}, ball=ball).step().states[0] == state

    def test_the_backup_and_the_centre_wait_behind_their_points(self):
        now = on_table("dteam", FIVE | {4: (-0.5, -0.3)}, ball=(1, 0)).step()
        assert now.targets[1] == pytest.approx((1 - 0.18 - 0.108, 0), abs=0.001)
        assert now.targets[4] == pytest.approx((-0.108, 0), abs=0.001)

    @pytest.mark.parametrize("number", [1, 3, 4])
    def test_the_nearest_drives_and_kicks_only_in_range(self, number):
        play = on_table("dteam", FIVE | {number: (0, 0)}, ball=(0.11, 0))
        assert play.step().states[number] == "drive"
        shot = play.run(4, eventually=kicked)
        assert 0.45 < shot.ball.position.x < 0.7

    def test_it_goes_round_from_the_wrong_side(self):
        play = on_table("dteam", {3: (0.4, 0.02)})
        play.run(
            4,
            always=lambda now: now.ball.position.x > -0.05,
            eventually=lambda now: now.ours[3].position.x < now.ball.position.x - 0.05,
        )

    def test_it_runs_from_a_robot_at_its_elbow(self):
        assert heads(on_table("dteam", FIVE, theirs={0: (0.9, -0.73)}).step(), 4, pi / 2)

    def test_the_blocker_leans_on_their_keeper_but_dodges_others(self):
        theirs = {0: (1.31, 0), 1: (-0.77, -0.6)}
        assert on_table("dteam", FIVE, theirs=theirs).step().states[2] == "make room"
        play = on_table("dteam", FIVE | {2: (1, 0.1)}, theirs=theirs, ball=(-0.5, 0))
        play.run(2, always=lambda now: now.states[2] == "block", eventually=at(2, 1.31, 0, 0.125))


@pytest.mark.parametrize(
    ("team", "ids", "roles"),
    [
        ("basic", [7], ["Striker"]),
        ("basic", [2, 9], ["Keeper", "Striker"]),
        ("dteam", [1, 3, 5], ["Keeper", "Backup", "Striker"]),
        ("dteam", range(6), ["Keeper", "Backup", "Blocker", "Striker", "Centre", "Backup"]),
    ],
)
def test_roles_for_any_number_of_robots(team, ids, roles):
    ours = {number: (0.2 * place - 1, 0.4) for place, number in enumerate(ids)}
    assert list(on_table(team, ours).step().roles.values()) == roles


@pytest.mark.parametrize("team", ["basic", "brian", "dteam"])
@pytest.mark.parametrize("ball", [Vec(0.3, 0.74), Vec(1.28, -0.68)])
def test_they_get_at_a_ball_by_a_wall_or_in_a_corner(team, ball):
    play = on_table(team, {3: (ball.x - 0.3, ball.y * 0.5)}, ball=ball)
    play.run(8, eventually=lambda now: now.ball.position.distance(ball) > 0.05)
