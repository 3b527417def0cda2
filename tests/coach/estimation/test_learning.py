"""One robot kicks under the simulator's cameras, and the tracker's estimates meet the truth."""

from math import cos, sin

import pytest

from coach.commands import STOP, Command
from coach.estimation.summary import describe, shared_keys, team_keys
from coach.model.estimates import Estimates
from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement, Robot
from coach.teams import Team
from coach.tracking import Tracker
from drivers.settings_file import load_settings
from drivers.simulator import Simulator, true_physics

BLUE, YELLOW = Team
SPOT = Vec(-3.0, -1.0)


class Practice:
    def __init__(self, seed, physics="random", changes=None, **simulator):
        keys = {"ids": [0], "simulator": {"physics": physics, "command_loss": 0, **simulator}}
        self.settings = load_settings("division-b").overridden(keys).overridden(changes or {})
        self.simulator, self.tracker = Simulator(self.settings, seed), Tracker(self.settings)
        self.truth = true_physics(self.settings, seed, "blue0")
        self.tracker.set_geometry(self.simulator.geometry())
        self.run(0.5)

    @property
    def estimates(self):
        return self.tracker.estimates(BLUE)

    def run(self, seconds, command=STOP):
        for _ in range(round(60 * seconds)):
            self.simulator.send(BLUE, {0: command})
            self.tracker.record(BLUE, {0: command}, self.simulator.time)
            self.simulator.step()
            self.tracker.observe(self.simulator.frames())

    def place(self, ball, *others):
        placement = Placement(ball, (Robot(BLUE, 0, SPOT), *others))
        self.simulator.place(placement)
        self.tracker.placed(placement)

    def kick(self, power, chip=0.0, *others):
        self.place(Ball(SPOT + Vec(0.103, 0.0)), *others)
        self.run(0.5)
        self.run(0.05, Command(kick=power, chip=chip))
        self.run(2.5 if chip else 1.5)

    def meet(self, speed, angle, command):
        way = Vec(cos(angle), sin(angle))
        self.place(Ball(SPOT + Vec(0.1015, 0.0) + way * (0.6 * speed), way * -speed))
        self.run(0.9, command)
        self.run(1.2)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_few_kicks_show_the_ball_and_the_kicker(seed):
    practice = Practice(seed)
    for power in 2, 5, 3.5, 4.5:
        practice.kick(power)
    for forward in 2.5, 3.5, 3:
        practice.kick(forward, chip=2.5)
    for speed, angle in (3, 0.5), (2, -0.6), (3.5, -0.4):
        practice.meet(speed, angle, Command(kick=2.5))
    estimates, truth = practice.estimates, practice.truth
    kicker = estimates.kicker(0)
    for estimate, value, tolerance in (
        (estimates.slide, truth.slide_deceleration, 0.1 * truth.slide_deceleration),
        (estimates.roll, truth.roll_deceleration, 0.02),
        (estimates.bounce, truth.floor_bounce, 0.05),
        (kicker.strength, truth.kicker_strength, 0.04),
        (kicker.chip_strength, truth.kicker_strength, 0.05),
        (kicker.chip_angle, truth.chip_angle, 0.03),
        (kicker.rebound, truth.kicker_rebound, 0.08),
        (kicker.slide, truth.kicker_slide, 0.08),
    ):
        assert estimate.samples
        assert abs(estimate.value - value) < min(tolerance, 4 * estimate.spread)
    assert estimates.ball.roll_ratio == pytest.approx(truth.roll_ratio, abs=0.02)

    # As a settings file, they are what a new coach starts from.
    keys = shared_keys(estimates, practice.settings)
    keys["blue"] = team_keys(estimates, practice.settings, BLUE)
    kept = Estimates.from_settings(practice.settings.overridden(keys), BLUE).kicker(0)
    for name in "strength", "chip_strength", "chip_angle", "rebound", "slide":
        assert getattr(kept, name).value == pytest.approx(getattr(kicker, name).value, abs=0.002)
    assert "?" not in "".join(describe(estimates)[:4])


def test_on_grsims_physics_the_settings_are_confirmed():
    practice = Practice(1, "grsim")
    for forward, upward in (3, 0), (5, 0), (3.5, 2), (2, 3), (4, 0):
        practice.kick(forward, upward)
    kicker = practice.estimates.kicker(0)
    assert kicker.chip_angle.value == 0 < kicker.chip_angle.samples
    assert (kicker.slide.value, kicker.carry.value) == (1, pytest.approx(0, abs=0.1))
    assert kicker.strength.value == pytest.approx(1, abs=0.03)


def test_a_strange_ball_ends_the_belief_in_grsims_kicker_but_not_in_stated_keys():
    practice = Practice(1, "carpet", {"kick": {"rebound": 0.1}})
    practice.kick(4)
    kicker = practice.estimates.kicker(0)
    assert kicker.chip_angle.value > 0.7
    assert kicker.slide.value < 0.5
    assert kicker.rebound.value == pytest.approx(0.1, abs=0.03)


def test_a_stated_carpet_does_not_make_the_presets_kicker_seem_weak():
    carpet = {"slide_deceleration": 3.0, "roll_deceleration": 0.26, "roll_ratio": 0.64}
    kicker = Practice(1, "carpet", {"ball": carpet}).estimates.kicker(0)
    assert kicker.strength.value == pytest.approx(1, abs=0.03)


def test_three_kicks_outweigh_a_curve_that_is_far_off():
    practice = Practice(1, "carpet", {"kick": {"a": 0.085}})
    for power in 3, 4, 3.5:
        practice.kick(power)
    strength = practice.estimates.kicker(0).strength.value
    assert strength == pytest.approx(practice.truth.kicker_strength, abs=0.06)


def test_blocked_kicks_do_not_spoil_the_estimates():
    practice = Practice(1, "carpet")
    for gap in 0.3, 0.5, 0.8, 1.2, 2.0, 0.4:
        practice.kick(4, 0, Robot(YELLOW, 0, SPOT + Vec(gap, 0.03)))
    estimates, truth = practice.estimates, practice.truth
    assert estimates.slide.value == pytest.approx(truth.slide_deceleration, rel=0.1)
    assert estimates.kicker(0).strength.value == pytest.approx(truth.kicker_strength, abs=0.04)
    assert estimates.ball.robot_bounce == pytest.approx(truth.robot_bounce, abs=0.12)


def test_fumbled_passes_show_the_fastest_that_is_caught():
    practice = Practice(1, "carpet", catch_speed=2.5)
    for speed in 2, 3.5, 2.4, 3.1, 4, 2.2, 3.2:
        practice.meet(speed, 0.0, Command(dribble=True))
    assert practice.estimates.catch_speed.value == pytest.approx(2.5, rel=0.15)


def test_a_fumble_counts_though_the_robot_then_stops_its_dribbler():
    practice = Practice(1, "carpet", catch_speed=2.5, slide_deceleration=2.0)
    for _ in range(3):
        practice.place(Ball(SPOT + Vec(2.1, 0.0), Vec(-4.0, 0.0)))
        while practice.simulator.truth().ball.velocity.x < 0:
            practice.run(1 / 60, Command(dribble=True))
        practice.run(0.1, Command(dribble=True))
        practice.run(1.5)
    assert practice.estimates.catch_speed.value < 3.2


@pytest.mark.parametrize(("grip", "low", "high"), [(2.5, 1.8, 3.8), (400, 20, 500)])
def test_turning_with_the_ball_shows_the_grip(grip, low, high):
    practice = Practice(1, "grsim", dribbler_grip=grip)
    for rate in 4, 7, 8, 4.5, 7, 6.5, 8:
        practice.place(Ball(SPOT + Vec(0.103, 0.0)))
        practice.run(0.5, Command(dribble=True))
        for step in range(60):
            practice.run(1 / 60, Command(turn=min(step / 5, rate), dribble=True))
    assert low < practice.estimates.grip.value < high


def test_latency_and_the_opponents_speed_come_from_driving():
    practice = Practice(1, "carpet", vision_delay=0.08, command_delay=0.02)
    practice.place(Ball(Vec(3, 2)))
    for step in range(60 * 26):
        practice.run(1 / 60, Command(1.0 * sin(step / 20) + 0.15 * sin(step / 4)))
    assert practice.estimates.latency.value == pytest.approx(0.1, abs=0.008)
    assert practice.tracker.estimates(YELLOW).opponent_speed.value == pytest.approx(1.05, abs=0.12)


def test_a_team_that_does_not_learn_keeps_its_settings():
    practice = Practice(1, "carpet", {"blue": {"learn": False}})
    before = practice.estimates
    practice.kick(4)
    assert practice.estimates is before
    assert practice.tracker.estimates(YELLOW).roll.samples


def test_a_chip_counts_though_the_ball_is_fetched_before_it_stops_bouncing():
    practice = Practice(1)
    for _ in range(3):
        practice.place(Ball(SPOT + Vec(0.103, 0.0)))
        practice.run(0.5)
        practice.run(0.05, Command(kick=2.5, chip=2.5))
        practice.run(1.2)
    assert practice.estimates.kicker(0).chip_strength.samples == 2
