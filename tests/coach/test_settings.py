"""Robots that differ from their team, and beliefs that differ from grSim's."""

import pytest

from coach.errors import InputError
from coach.settings.real import for_real_robots
from drivers.settings_file import load_settings

FLEET = """
[kick]
slide = 0.9
[robots.wheels]
radius = 0.03
[blue.robots.per_robot.3]
max_speed = 0.5
dribbler = false
[blue.robots.per_robot.4]
wheels = { top_speed = 20 }
[blue.kick.per_robot.3]
chip = false
[blue.kick.per_robot.7]
a = 0.06
d0 = 120
"""


@pytest.fixture
def fleet(tmp_path):
    (tmp_path / "fleet.toml").write_text(FLEET)
    return load_settings(tmp_path / "fleet.toml")


def test_a_robot_has_its_own_keys_and_its_teams_for_the_rest(fleet):
    robots, kick = fleet.blue.robots, fleet.blue.kick
    assert [robots.of(n).max_speed for n in (0, 3, 4)] == pytest.approx([0.9, 0.5, 0.6])
    assert [(kick.of(n).chip, kick.of(n).slide) for n in (0, 3)] == [(True, 0.9), (False, 0.9)]
    assert (kick.of(7).a, kick.of(7).d0, kick.of(3).a) == (0.06, 120, kick.a)
    assert fleet.yellow.robots.of(3).dribbler


def test_overriding_one_key_of_a_robot_keeps_its_others(fleet):
    changed = fleet.overridden({"blue": {"robots": {"per_robot": {"3": {"max_speed": 0.7}}}}})
    assert (changed.blue.robots.of(3).max_speed, changed.blue.robots.of(3).dribbler) == (0.7, False)


def test_a_misspelt_key_of_a_robot_is_named(tmp_path):
    (tmp_path / "bad.toml").write_text("[blue.robots.per_robot.3]\nmax_sped = 1")
    with pytest.raises(InputError, match=r"per_robot\.3\.max_sped.*max_speed"):
        load_settings(tmp_path / "bad.toml")


def test_real_robots_get_a_real_kicker_but_stated_keys_stay(fleet):
    real = for_real_robots(fleet.overridden({"ball": {"roll_ratio": 0.7}}))
    assert (real.blue.kick.slide, real.blue.kick.rebound) == (0.9, 0.55)
    assert real.blue.kick.of(7).chip_angle > 0
    assert (real.ball.roll_ratio, real.ball.slide_deceleration) == (0.7, 3.0)


def test_a_teams_own_ball_completes_itself_from_the_shared_one(settings):
    keys = {"ball": {"bounce": 0.3}, "blue": {"ball": {"roll_deceleration": 0.2}}}
    both = settings.overridden(keys)
    assert (both.blue.ball.bounce, both.blue.ball.roll_deceleration) == (0.3, 0.2)
    assert (both.yellow.ball, both.ball.roll_deceleration) == (None, 0.7)
