from math import pi, radians

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from coach import Intent, Match, Strategy, Vec
from coach.commands import Command
from coach.settings.wheels import Wheels

THREE = (radians(60), pi, radians(300))
speed = st.floats(-6, 6)


def test_known_motions_of_three_wheels():
    wheels = Wheels(angles=THREE, radius=0.05, distance=0.1)
    assert wheels.speeds(Command(turn=1)) == pytest.approx((2, 2, 2))
    assert wheels.speeds(Command(forward=1)) == pytest.approx((-17.32, 0, 17.32), abs=0.01)
    assert wheels.speeds(Command(left=1)) == pytest.approx((10, -20, 10))


@settings(max_examples=50, derandomize=True)
@given(st.builds(Command, speed, speed, speed), st.sampled_from([THREE, Wheels().angles]))
def test_at_the_limit_all_wheels_slow_down_together(command, angles):
    wheels = Wheels(angles=angles, top_speed=40)
    free, limited = np.array(Wheels(angles=angles).speeds(command)), wheels.speeds(command)
    assert limited == pytest.approx(free * wheels.share(command), abs=1e-9)
    assert max(map(abs, limited)) == pytest.approx(min(abs(free).max(), 40))


def test_the_speeds_that_are_planned_with_are_within_reach():
    wheels = Wheels(top_speed=40)
    for angle in np.linspace(0, 2 * pi, 100):
        command = Command(np.cos(angle), np.sin(angle)).scaled(wheels.max_speed)
        assert wheels.share(command) == pytest.approx(1)
    assert wheels.speeds(Command(turn=wheels.max_turn_rate)) == pytest.approx([40] * 4)


def test_a_strategy_plans_within_what_the_wheels_can_do(tmp_path):
    class Dash(Strategy):
        def play(self, world):
            planned.add((world.limits.max_speed, world.limits.max_turn_rate))
            return {robot.id: Intent(Vec(1, robot.id - 0.5), 3) for robot in world.ours}

        set_piece = play

    planned, config = set(), tmp_path / "slow.toml"
    config.write_text("robots.wheels = { top_speed = 10, radius = 0.04, distance = 0.08 }")
    match, shares = Match(config=config, blue=Dash(), yellow="idle", seed=0), []
    for _ in range(60):
        match.advance()
        shares += map(match.settings.blue.robots.wheels.share, match.commands["blue"].values())
    assert planned == {(0.4, 5.0)}
    assert min(shares) == pytest.approx(1)


@pytest.mark.parametrize(
    ("angles", "cause"),
    [((60, 180, 300), "radians"), ((1, 3, 1 - 2 * pi), "same place"), ((1, 2), "at least 3")],
)
def test_impossible_wheels_are_refused(angles, cause):
    with pytest.raises(ValidationError, match=cause):
        Wheels(angles=angles)
