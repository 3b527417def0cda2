from itertools import combinations
from math import isfinite, pi
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.commands import STOP, Command
from coach.model.ball_model import kick_distance, resting_point
from coach.model.geometry import Vec
from coach.model.scene import Placement
from drivers.settings_file import load_settings
from drivers.simulator import Simulator
from tests.drivers.simulator.pitch import ASIDE, PERFECT, ball, blue, play, staged, yellow

SOCCERBOTS = load_settings("soccerbots")
CHEAP = load_settings("2v2-cheap")
AT_THE_KICKER = ball(-0.897, 0), blue(-1, 0)
DRIBBLE = Command(dribble=True)


def test_a_placed_ball_rolls_as_the_ball_model_predicts():
    simulator, rolling = staged(), ball(-1, 0.5, 1.5, -0.3)
    simulator.place(Placement(rolling))
    stopped = play(simulator, 3)[-1].ball
    assert stopped.velocity == (0, 0)
    assert stopped.position.distance(resting_point(rolling, PERFECT.ball)) < 0.01


@pytest.mark.parametrize(
    ("keys", "share"), [({}, 1), ({"ball_friction": 2}, 0.5), ({"kicker_strength": 0.8}, 0.64)]
)
def test_the_truth_can_differ_from_the_coachs_belief(keys, share):
    simulator = staged(*AT_THE_KICKER, **keys)
    play(simulator, 1 / 60, Command(kick=2))
    travelled = play(simulator, 3)[-1].ball.position.x + 0.897
    assert travelled == pytest.approx(share * kick_distance(2, PERFECT.ball), rel=0.06)


@given(speed=st.floats(6.5, 30), x=st.floats(-0.5, -0.3), y=st.floats(-0.05, 0.05))
def test_no_shot_passes_through_a_robot(speed, x, y):
    for scene in play(staged(ball(x, y, speed), blue(0, 0, pi / 2)), 0.1):
        assert scene.ball.position.x < 0 or abs(scene.ball.position.y) > 0.09


@given(speed=st.floats(6.5, 30), y=st.floats(0.3, 0.5))
def test_no_shot_passes_through_the_side_of_a_goal(speed, y):
    simulator = staged(ball(1.45, y, 0, -speed))
    assert min(scene.ball.position.y for scene in play(simulator, 0.2)) > 0.21


def test_a_chip_clears_a_robot_that_stops_a_flat_kick():
    def reach(command):
        return play(staged(*AT_THE_KICKER, yellow(-0.4, 0)), 1.5, command)[-1].ball.position.x

    assert reach(Command(kick=2)) < -0.4 < 0.5 < reach(Command(kick=2, chip=2.5))


def test_a_chip_flies_over_the_goal_but_not_out_of_the_walls():
    scenes = play(staged(ball(0.9, 0, 2, climb=3.3)), 2)
    assert 1.6 < max(scene.ball.position.x for scene in scenes) < 1.65


def test_a_ball_that_lands_on_a_robot_falls_off():
    scenes = play(staged(ball(-0.01, 0, height=0.3), blue(0, 0)), 3)
    assert all(s.ball.height > 0.1 for s in scenes if s.ball.position.length < 0.08)
    assert scenes[-1].ball.height == 0


def test_robots_without_the_parts_neither_chip_nor_dribble():
    plain = PERFECT.overridden({"robots": {"dribbler": False}, "kick": {"chip": False}})
    simulator = staged(*AT_THE_KICKER, settings=plain)
    assert not play(simulator, 0.5, Command(-0.3, dribble=True))[-1].robots[0].has_ball
    scenes = play(staged(*AT_THE_KICKER, settings=plain), 0.2, Command(kick=1, chip=2))
    assert scenes[-1].ball.velocity.x > 0.5
    assert {scene.ball.height for scene in scenes} == {0}


def test_the_dribbler_keeps_the_ball_where_it_touched_through_any_move():
    simulator = staged(ball(0.105, 0.03), blue(0, 0))
    for move in ((0, 0, 8), (-0.9, 0, 0), (0.5, -0.7, -5), (0, 0, 0)):
        for _, held, (robot,) in play(simulator, 0.7, Command(*move, dribble=True)):
            offset = (held.position - robot.position).rotated(-robot.heading)
            assert robot.has_ball
            assert offset.y == pytest.approx(0.03, abs=0.003)


@pytest.mark.parametrize(("turn", "kept"), [(1.5, True), (9, False)])
def test_a_weak_dribbler_loses_the_ball_in_a_quick_turn(turn, kept):
    simulator = staged(*AT_THE_KICKER, dribbler_grip=CHEAP.simulator.dribbler_grip)
    assert play(simulator, 1, Command(turn=turn, dribble=True))[-1].robots[0].has_ball is kept


@pytest.mark.parametrize("stayer", [0, 1])
def test_of_two_dribblers_the_one_that_backs_off_loses_the_ball(stayer):
    simulator = staged(ball(0, 0), blue(-0.2, 0), yellow(0.2, 0, pi))
    press = Command(0.5, dribble=True)
    _, between, (first, second) = play(simulator, 1.5, press, press)[-1]
    assert between.position.length < 0.02
    assert first.position.distance(second.position) > 0.195
    commands = [Command(-0.5, dribble=True)] * 2
    commands[stayer] = DRIBBLE
    robots = play(simulator, 0.7, *commands)[-1].robots
    assert [robot.has_ball for robot in robots] == [stayer == 0, stayer == 1]


def test_a_ball_trapped_at_a_wall_stops_the_robot():
    scene = play(staged(ball(0, 1.1), blue(0, 0.9, pi / 2)), 2, Command(0.9, dribble=True))[-1]
    assert scene.robots[0].position.y == pytest.approx(1.3 - 0.043 - 0.08, abs=0.005)


def test_a_robot_pushes_one_that_stands_and_is_held_by_one_that_pushes_back():
    def pushed(reply):
        simulator = staged(ASIDE, blue(-0.5, 0), yellow(0, 0, pi))
        return play(simulator, 1.5, Command(0.8), reply)[-1].robots[1].position.x

    assert pushed(STOP) > 0.05
    assert pushed(Command(0.8)) == pytest.approx(-0.16, abs=0.02)


def test_the_kicker_waits_for_its_charge():
    simulator = staged(*AT_THE_KICKER, kicker_recharge=1)
    play(simulator, 0.1, Command(kick=2))
    simulator.place(Placement(AT_THE_KICKER[0]))
    assert play(simulator, 0.8, Command(kick=2))[-1].ball.velocity.x == 0
    assert play(simulator, 0.2, Command(kick=2))[-1].ball.velocity.x > 1


def test_cheap_motors_ignore_a_crawl_and_do_not_drive_straight():
    simulator = staged(ASIDE, blue(-1, 0), settings=CHEAP)
    assert play(simulator, 1, Command(0.03))[-1].robots[0].position == (-1, 0)
    robot = play(simulator, 2, Command(0.8))[-1].robots[0]
    assert robot.position.x > 0
    assert abs(robot.position.y) > 0.02


@pytest.mark.parametrize("preset", ["2v2", "2v2-cheap", "soccerbots"])
def test_a_brawl_keeps_everything_apart_and_within_the_walls(preset):
    settings = load_settings(preset).overridden({"ids": list(range(5))})
    simulator, chance, field = Simulator(settings, 3), Random(3), settings.field
    radius, fastest = settings.blue.robots.radius, 0.0
    for _ in range(1500):
        _, chased, robots = simulator.truth()
        for robot in robots:
            chase = (chased.position - robot.position).rotated(-robot.heading).unit() * 1.5
            kick = chance.choice([0] * 40 + [settings.blue.kick.max_power])
            command = Command(*chase, 6 * chase.angle, kick, chance.random(), robot.id % 2 == 0)
            simulator.send(robot.team, {robot.id: command})
        simulator.step()
        fastest = max(fastest, chased.velocity.length)
        assert isfinite(chased.height)
        assert field.contains(chased.position, max(field.margin, field.goal_depth))
        assert all(field.contains(r.position, field.margin - radius + 0.015) for r in robots)
        gap = min(a.position.distance(b.position) for a, b in combinations(robots, 2))
        assert gap > 2 * radius - 0.015
        if chased.height < 0.02:
            assert min(r.position.distance(chased.position) for r in robots) > radius - 0.01
    assert 0.3 < fastest < 1.6 * settings.blue.kick.max_power


class TestSoccerbots:
    def test_a_kick_rolls_as_far_as_its_curve_says_and_a_little_to_the_left(self):
        simulator = staged(ball(-0.92, 0), blue(-1, 0), settings=SOCCERBOTS)
        play(simulator, 0.05, Command(kick=0.5))
        travel = play(simulator, 6, STOP)[-1].ball.position - Vec(-0.92, 0)
        assert travel.length == pytest.approx(1.25, abs=0.01)
        assert 0 < travel.angle <= 0.1
        assert SOCCERBOTS.blue.kick.power(0.08 + 1.25) == pytest.approx(0.5, abs=0.001)

    def test_robots_have_next_to_no_inertia(self):
        simulator = staged(ball(1, 0), blue(0, 0), settings=SOCCERBOTS)
        assert play(simulator, 0.05, Command(1))[-1].robots[0].velocity.x == pytest.approx(
            0.3, 0.01
        )
        assert play(simulator, 0.05, STOP)[-1].robots[0].velocity.length < 0.003

    @pytest.mark.parametrize("start", [ball(0.5, 0.6, 0, 0.5), ball(0.25, 0, -0.5)])
    def test_the_ball_rebounds_from_walls_and_robots_without_loss(self, start):
        after = play(staged(start, blue(0, 0), settings=SOCCERBOTS), 1)[-1].ball.velocity
        assert after.length == pytest.approx(0.4, abs=0.005)
        assert after.dot(start.velocity) < 0

    def test_only_the_ball_enters_a_goal(self):
        simulator = staged(ball(1.2, 0.1, 0.5), blue(1.1, -0.1), settings=SOCCERBOTS)
        scenes = play(simulator, 2, Command(0.3))
        assert max(scene.ball.position.x for scene in scenes) > 1.39
        assert scenes[-1].robots[0].position.x == pytest.approx(1.31)
        beside = play(staged(ball(1.2, 0.3, 0.5), settings=SOCCERBOTS), 2)
        assert max(scene.ball.position.x for scene in beside) <= 1.35

    def test_a_cut_corner_turns_the_ball_along_the_end_wall(self):
        after = play(staged(ball(1.2, 0.742, 0.5), settings=SOCCERBOTS), 0.5)[-1].ball
        assert after.velocity.y < -0.4
