from itertools import groupby

import pytest

from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.scene import Ball
from tests.coach.board import TICK, Board, Doing, ours


def pushing(velocity, spin=0.0):
    def push(world, robot):
        return Intent(robot.position, 0.0, "push", velocity, spin, avoid_robots=False)

    return Doing(push)


@pytest.mark.parametrize(
    ("velocity", "spin"), [(Vec(0.9, 0), 0), (Vec(0, 0.15), 0), (Vec(0, 0), 3)]
)
def test_motors_that_cannot_move_the_robot_get_a_rest(settings, velocity, spin):
    board, stuck = Board(pushing(velocity, spin), settings), ours(0, 0, 0)
    commands = [board.show(Ball(Vec(0.0, 0.9)), stuck)[0].command for _ in range(700)]
    working = [any((command.forward, command.left, command.turn)) for command in commands]
    spans = [(works, len(list(ticks)) * TICK) for works, ticks in groupby(working)][:-1]
    assert len(spans) >= 4
    assert all(3 < seconds < 4.5 if works else seconds > 0.35 for works, seconds in spans)


def test_a_robot_backs_off_from_the_back_of_a_goal(scenario):
    overrides = {"field": {"area_depth": 0, "area_width": 0, "goal_depth": 0.1}}
    play = scenario(pushing(Vec(0.5, 0)), ours={0: (1.33, 0)}, overrides=overrides)
    stuck = play.run(4.2, eventually=lambda m: m.states[0] == "back off")
    assert stuck.time > 3
    play.run(0.6, eventually=lambda m: m.ours[0].position.x < stuck.ours[0].position.x - 0.06)


def test_a_slow_robot_is_left_alone(scenario):
    play = scenario(pushing(Vec(0.11, 0)), ours={0: (-0.5, 0.5)})
    play.run(5, always=lambda m: m.states[0] == "push")
