"""A robot that does not do as it is told is cut off, and a sound one never."""

from math import cos, pi, sin

import pytest

from coach import Intent, Strategy, Vec
from coach.commands import STOP, Command
from coach.safety.jam import JamWatch
from drivers.bench.soak import false_alarms
from drivers.settings_file import load_settings
from tests.coach.board import ours
from tests.coach.match.field import BLUE, YELLOW, Field

WIRINGS = {
    "backwards": lambda c: c._replace(forward=-c.forward, left=-c.left),
    "axes swapped": lambda c: c._replace(forward=c.left, left=c.forward),
    "turns the wrong way": lambda c: c._replace(turn=-c.turn),
    "three times as fast": lambda c: c._replace(forward=3 * c.forward, left=3 * c.left),
    "runs away": lambda c: c._replace(left=0.8) if c != STOP else c,
}


class Errand(Strategy):
    def __init__(self, target, heading=0.5, **manner):
        self.intent = Intent(Vec(*target), heading, **manner)

    def play(self, world):
        return {0: self.intent}


def seconds_until_cut_off(field, each_tick=lambda: None):
    field.match.call("play")
    start = field.simulator.time
    field.run(0.05, each_tick)
    while not field.why(0):
        assert field.simulator.time - start < 20
        field.run(1 / 60, each_tick)
    took = field.simulator.time - start
    assert 0 not in field.run(2)
    return took


def far_from_the_walls(robot, field):
    lines = field.match.settings.field
    return lines.contains(robot.position, lines.margin - 0.12)


@pytest.mark.parametrize("config", ["2v2", "2v2-cheap", "division-b"])
@pytest.mark.parametrize("wiring", WIRINGS)
def test_a_miswired_robot_is_cut_off_before_it_gets_from_mid_field_to_a_wall(config, wiring):
    field = Field(Errand((2 if config == "division-b" else 0.9, 0.1)), config, ids=[0])
    field.put(0, 0, 0)
    field.run(0.5)
    send = field.simulator.send
    field.simulator.send = lambda team, commands: send(
        team, {number: WIRINGS[wiring](command) for number, command in commands.items()}
    )
    assert seconds_until_cut_off(field) < 2
    assert "miswired" in field.why(0)
    assert far_from_the_walls(field.robot(0), field)


@pytest.mark.parametrize(
    "hand",
    [
        lambda t: (0.05 * sin(t), 0.6 - 0.3 * t),
        lambda t: (0.04 * sin(5 * t), 0.6 + 0.04 * sin(7 * t)),
        lambda t: (-0.1 * t, 0.6),
    ],
    ids=["carried", "trembling", "creeping"],
)
def test_a_robot_in_a_hand_is_cut_off(hand):
    field = Field(Errand((0.9, 0.6)))
    start = field.simulator.time
    took = seconds_until_cut_off(field, lambda: field.put(0, *hand(field.simulator.time - start)))
    assert took < 2
    assert "carried" in field.why(0) or "lifted" in field.why(0)


def test_robots_that_wear_the_other_colour_are_stopped_and_named():
    field = Field(Errand((0.9, 0.6), 0))
    field.put(0, 0, -0.2, -pi / 2, team=YELLOW)
    field.run(0.5)
    send = field.simulator.send
    field.simulator.send = lambda team, commands: send(team.other, commands)
    assert seconds_until_cut_off(field) < 2
    assert "yellow0 moved as told" in field.why(0)
    (moved,) = (robot for robot in field.simulator.truth().robots if robot.team is YELLOW)
    assert far_from_the_walls(moved, field)


def test_stalled_motors_are_cut_off_in_a_duel_too():
    field = Field(Errand((0.9, 0.6), 0, avoid_robots=False))
    field.put(0, 0.18, 0.6, pi, team=YELLOW)
    field.simulator.set_dead(BLUE, 0)
    field.run(0.5)
    assert 3 < seconds_until_cut_off(field) < 7.5


def test_a_robot_that_is_pinned_rests_and_is_not_cut_off():
    field = Field(Errand((0.9, 0.6), 0, avoid_robots=False), ids=[0])

    def pin():
        field.put(0, 0, 0.6)
        field.put(0, 0.18, 0.6, team=YELLOW)
        field.put(1, -0.18, 0.6, team=YELLOW)
        driven.append(field.hall.sent[BLUE][0] != STOP)

    driven = []
    field.run(0.5, pin)
    field.match.call("play")
    field.run(16, pin)
    assert not field.why(0)
    assert 0.3 < sum(driven) / len(driven) < 0.6


def test_handling_a_robot_in_a_halt_cuts_nothing_off():
    field = Field()
    field.play()
    field.match.call("halt")
    start = field.simulator.time
    field.run(2, lambda: field.put(0, 0.4 * (field.simulator.time - start), 0.6))
    assert field.match.snapshot().notices == ()
    assert field.play() == {0, 1}


@pytest.mark.parametrize("config", ["2v2-cheap", "division-b"])
def test_a_robot_that_skids_through_brief_halts_plays_on(config):
    class Reverse(Strategy):
        def play(self, world):
            way = Vec(1, 0.4) * (1 if world.time % 2.2 < 1.1 else -1)
            return {0: Intent(way * (world.field.length / 4), world.time)}

    field = Field(Reverse(), config, ids=[0])
    for turn in range(20):
        field.play(0.9 + turn % 7 / 10)
        field.match.call("halt")
        field.run(0.1 + turn % 4 / 10)
        assert not any(field.match.tick.supervisor.held())


def test_a_robot_that_is_told_to_tremble_beside_another_is_not_jammed():
    class Tremble(Strategy):
        def play(self, world):
            sign = 1 if round(world.time * 20) % 2 else -1
            return {0: Intent(Vec(0, 0.6), 0, velocity=Vec(0.3 * sign, 0), spin=6 * sign)}

    field = Field(Tremble(), "soccerbots", ids=[0])
    field.put(0, -0.17, 0.6, team=YELLOW)
    field.play(8)
    assert not field.why(0)


def test_a_robot_that_swings_to_and_fro_is_not_lifted():
    watch = JamWatch(load_settings("soccerbots").blue.robots, 0.8, ours(0, 0, 0))
    for tick in range(300):
        turn = 6 if tick % 12 < 7 else -6
        heading = 0.2 * cos(2 * pi * (tick - 8) / 12)
        command = Command(forward=0.3, turn=turn)
        assert not watch.fault(ours(0, 0, 0, heading), command, [], False, 1 / 60)


@pytest.mark.parametrize("preset", ["2v2", "2v2-cheap", "soccerbots"])
def test_no_sound_robot_is_cut_off(preset):
    assert false_alarms(preset, seed=0, seconds=30) == []
