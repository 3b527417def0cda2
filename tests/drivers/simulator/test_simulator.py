from itertools import combinations
from math import inf, nan

import pytest

from coach.commands import Command
from coach.errors import InputError
from coach.model.geometry import Vec
from coach.model.scene import Placement, Robot
from drivers.settings_file import load_settings, preset_names
from drivers.simulator import Simulator
from tests.drivers.simulator.pitch import ASIDE, BLUE, YELLOW, ball, blue, play, staged


@pytest.mark.parametrize("preset", preset_names())
@pytest.mark.parametrize("full", [False, True])
def test_robots_start_apart_in_their_halves(preset, full):
    settings = load_settings(preset)
    if full:
        squad = {"ids": list(range(11)), "spares": list(range(11, 16))}
        settings = settings.overridden({"blue": squad, "yellow": squad})
    robots = Simulator(settings, 0).truth().robots
    assert len(robots) == (32 if full else 2 * len(settings.blue.ids))
    assert all((robot.position.x < 0) == (robot.team is BLUE) for robot in robots)
    gap = min(a.position.distance(b.position) for a, b in combinations(robots, 2))
    assert gap > 2 * settings.blue.robots.radius


def test_a_seed_repeats_a_match_and_another_does_not():
    settings = load_settings("2v2-cheap")

    def record(seed):
        simulator = Simulator(settings, seed)
        command = Command(0.8, 0.1, 1, 2)
        return [(play(simulator, 0.1, command, command), simulator.frames()) for _ in range(30)]

    assert record(1) == record(1) != record(2)


@pytest.mark.parametrize("delay", [0, 0.01, 0.05, 0.12])
def test_commands_take_effect_after_their_delay(delay):
    def travel(delay):
        simulator = staged(ASIDE, blue(-1, 0), command_delay=delay)
        return play(simulator, 1, Command(0.5))[-1].robots[0].position.x

    assert travel(0) - travel(delay) == pytest.approx(0.5 * delay, abs=0.001)


def test_a_robot_keeps_its_last_command_until_the_time_out():
    simulator = staged(ASIDE, blue(-1, 0), command_timeout=0.5)
    simulator.send(BLUE, {0: Command(0.5), 9: Command(1)})
    assert play(simulator, 0.45)[-1].robots[0].velocity.x == pytest.approx(0.5, abs=0.01)
    assert play(simulator, 0.5)[-1].robots[0].velocity == (0, 0)


def test_the_stated_share_of_commands_is_lost():
    simulator, kicks = staged(ASIDE, blue(-1, 0), command_loss=0.3, command_timeout=0.01), 0
    for _ in range(400):
        simulator.place(Placement(ball(-0.897, 0)))
        kicks += play(simulator, 1 / 60, Command(kick=2))[0].ball.velocity.x > 1
    assert kicks / 400 == pytest.approx(0.7, abs=0.07)


@pytest.mark.parametrize("bad", [nan, inf, 1e300])
def test_a_command_that_is_no_usable_number_is_dropped(bad):
    scene = play(staged(ASIDE, blue(-1, 0)), 0.2, Command(bad, turn=bad))[-1]
    assert scene.robots == (blue(-1, 0),)


def test_a_dead_robot_is_seen_but_does_nothing_until_revived():
    simulator = staged(ASIDE, blue(-1, 0), dead=["blue0"])
    assert play(simulator, 0.3, Command(1))[-1].robots[0].position == (-1, 0)
    assert any(frame.robots for frame in simulator.frames())
    simulator.set_dead(BLUE, 0, False)
    assert play(simulator, 0.3, Command(1))[-1].robots[0].position.x > -0.9


def test_a_removed_robot_is_no_obstacle_and_any_id_can_be_placed():
    simulator = staged(ball(-0.5, 0, 2), blue(0, 0))
    simulator.remove(BLUE, 0)
    assert play(simulator, 1)[-1].ball.position.x > 0.3
    assert not any(frame.robots for frame in simulator.frames())
    newcomer = Robot(YELLOW, 15, Vec(-1, 0.5), 1.0)
    simulator.place(Placement(robots=(newcomer,)))
    assert play(simulator, 0.1)[-1].robots == (newcomer,)
    assert simulator.frames()[-2].robots == [(YELLOW, 15, -1, 0.5, 1.0)]


def test_a_teleported_robot_drops_its_old_command():
    simulator = staged(ASIDE, blue(-1, 0), command_delay=0.05)
    play(simulator, 0.5, Command(0.9))
    simulator.place(Placement(robots=(blue(0, 0.5),)))
    assert play(simulator, 0.3)[-1].robots[0].position == (0, 0.5)


def test_things_placed_on_each_other_or_beyond_the_walls_sort_themselves_out():
    simulator = staged(ball(0, 0), blue(0, 0), Robot(YELLOW, 0, Vec(0, 0)))
    simulator.place(Placement(robots=(Robot(YELLOW, 1, Vec(99, 99)),)))
    _, free, (first, second, far) = play(simulator, 0.5)[-1]
    assert first.position.distance(second.position) >= 0.179
    assert min(free.position.distance(robot.position) for robot in (first, second)) > 0.095
    assert far.position == pytest.approx((1.56, 1.21))


@pytest.mark.parametrize(
    "placement",
    [Placement(ball(nan, 0)), Placement(ball(0, 0), (Robot(BLUE, 16, Vec(0, 0)),))],
)
def test_an_impossible_placement_is_refused_whole(placement):
    simulator = staged()
    with pytest.raises(InputError, match="cannot place"):
        simulator.place(placement)
    assert simulator.truth().ball == ASIDE
