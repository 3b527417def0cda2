"""Physics other than grSim's, and robots that differ."""

from itertools import pairwise
from math import atan2, sin
from statistics import fmean, stdev

import pytest

from coach.commands import STOP, Command
from coach.model.ball_model import kick_distance
from coach.model.estimates import Estimates
from coach.model.geometry import Vec
from coach.model.kick_model import leaving_velocity
from coach.model.scene import Placement
from drivers.simulator import Simulator, informed, true_physics
from tests.drivers.simulator.pitch import ASIDE, BLUE, PERFECT, YELLOW, ball, blue, play, staged

WIDE = PERFECT.overridden({"field": {"length": 30, "width": 20}})
EXACT = {"kicker_scatter": 0, "vision_delay": 0, "command_delay": 0}
RANDOM = WIDE.overridden({"simulator": {"physics": "random", **EXACT}})


def on_carpet(*things, **keys):
    return staged(
        *things, settings=WIDE, **{"physics": "carpet", "kicker_strength": 1} | EXACT | keys
    )


def test_random_physics_come_from_the_seed_and_not_from_what_the_coach_believes():
    believing = RANDOM.overridden({"ball": {"roll_deceleration": 2}, "kick": {"slide": 0}})
    assert true_physics(believing, 1, "blue0") == true_physics(RANDOM, 1, "blue0")
    assert true_physics(RANDOM, 1) != true_physics(RANDOM, 2)
    assert true_physics(RANDOM, 1, "blue0") != true_physics(RANDOM, 1, "blue1")
    one = RANDOM.overridden({"simulator": {"per_robot": {"blue1": {"kicker_strength": 0.5}}}})
    assert true_physics(one, 1, "blue1").kicker_strength == 0.5
    assert true_physics(one, 1, "blue0") == true_physics(RANDOM, 1, "blue0")


@pytest.mark.parametrize("seed", range(4))
def test_an_informed_team_predicts_its_kicks_and_chips(seed):
    told = informed(RANDOM, seed, [BLUE])
    assert true_physics(told, seed, "blue0") == true_physics(RANDOM, seed, "blue0")
    assert Estimates.from_settings(told, YELLOW) == Estimates.from_settings(RANDOM, YELLOW)
    believed = Estimates.from_settings(told, BLUE)
    kicker, start = believed.kicker(0), 0.1015

    simulator = staged(ball(start, 0), blue(0, 0), settings=told, seed=seed)
    rest = (play(simulator, 0.02, Command(kick=2)) + play(simulator, 9, STOP))[-1].ball.position
    speed = 2 * kicker.strength.value
    assert rest.x - start == pytest.approx(kick_distance(speed, believed.ball), rel=0.015)

    simulator = staged(ball(start, 0), blue(0, 0), settings=told, seed=seed)
    scenes = play(simulator, 0.02, Command(kick=4, chip=3)) + play(simulator, 1.2, STOP)
    landing = next(a for a, b in pairwise(scenes) if b.ball.climb > a.ball.climb)
    length = (5 * kicker.chip_strength.value) ** 2 * sin(2 * kicker.chip_angle.value) / 9.81
    assert landing.ball.position.x - start == pytest.approx(length, abs=0.09)


def test_a_first_touch_follows_the_kick_model():
    simulator = on_carpet(ball(0.3015, 0.1, -2, -1), blue(0, 0), slide_deceleration=0.01)
    left = next(s.ball for s in play(simulator, 0.3, Command(kick=3)) if s.ball.velocity.x > 0)
    expected = leaving_velocity(3, Vec(-2, -1), Vec(0, 0), rebound=0.55, slide=0.35, carry=1)
    assert left.velocity == pytest.approx(expected, abs=0.04)


def test_a_running_kick_gains_the_robots_speed():
    simulator = on_carpet(ball(0.1015, 0), blue(0, 0))
    play(simulator, 0.6, Command(1, dribble=True))
    (scene,) = play(simulator, 1 / 60, Command(1, kick=3))
    assert scene.ball.velocity.x == pytest.approx(4, abs=0.08)
    assert scene.ball.sliding == pytest.approx(0.36 * 4, abs=0.08)


def test_chips_leave_at_one_angle_and_scatter_in_speed():
    simulator, speeds = on_carpet(ASIDE, blue(0, 0), kicker_scatter=0.03), []
    for upward in (0.6, 2.9) * 40:
        simulator.place(Placement(ball(0.1015, 0)))
        left = play(simulator, 1 / 60, Command(kick=(9 - upward**2) ** 0.5, chip=upward))[0].ball
        assert atan2(left.climb + 9.81 / 60, left.velocity.x) == pytest.approx(0.785, abs=0.01)
        speeds.append(left.velocity.x)
        play(simulator, 0.1, STOP)
    assert stdev(speeds) / fmean(speeds) == pytest.approx(0.03, abs=0.008)


@pytest.mark.parametrize(("speed", "caught"), [(3, True), (4.5, False)])
def test_a_dribbler_loses_a_hard_pass(speed, caught):
    simulator = on_carpet(ball(0.2, 0, -speed), blue(0, 0))
    assert play(simulator, 0.5, Command(dribble=True))[-1].robots[0].has_ball == caught


@pytest.mark.parametrize(("rate", "held"), [(3, True), (12, False)])
def test_a_dribbler_loses_a_sharp_turn(rate, held):
    simulator = on_carpet(ball(0.1015, 0), blue(0, 0))
    assert play(simulator, 1, Command(turn=rate, dribble=True))[-1].robots[0].has_ball == held


def test_the_ball_rebounds_from_a_hull():
    scenes = play(on_carpet(ball(-0.2, 0, 3), blue(0, 0)), 0.1)
    assert min(scene.ball.velocity.x for scene in scenes) == pytest.approx(-1.45, abs=0.1)


def test_a_robot_that_is_stated_to_differ_really_does():
    own = {
        "robots": {"per_robot": {0: {"max_speed": 0.4}}},
        "kick": {"per_robot": {0: {"chip": False}}},
    }
    simulator = staged(ball(0.1015, 0), blue(0, 0), settings=WIDE.overridden({"blue": own}))
    scenes = play(simulator, 0.6, Command(0.9, kick=2, chip=2))
    assert scenes[-1].robots[0].velocity.x == pytest.approx(0.4, abs=0.01)
    assert not any(scene.ball.height for scene in scenes)


def test_robots_reply_with_their_sensor_and_charge_unless_dead():
    simulator = staged(ball(0.1015, 0), blue(0, 0), kicker_recharge=1)
    assert simulator.replies()["blue0"].has_ball
    play(simulator, 0.5, Command(kick=2))
    (reply,) = simulator.replies().values()
    assert (reply.has_ball, reply.charge) == (False, pytest.approx(0.5, abs=0.03))
    simulator.set_dead(BLUE, 0)
    assert simulator.replies() == {}


def test_the_wall_behind_the_goals_has_its_own_margin():
    simulator = Simulator(PERFECT.overridden({"field": {"end_margin": 0.6}}), 0)
    simulator.place(Placement(ball(1.2, 0.7, 3)))
    furthest = max(scene.ball.position.x for scene in play(simulator, 0.5))
    assert furthest == pytest.approx(1.35 + 0.6, abs=0.06)
