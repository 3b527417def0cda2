"""The simulator against recordings of the real grSim."""

from math import pi

import pytest

from coach.commands import STOP, Command
from coach.model.geometry import Vec
from drivers.bench.simulator_fidelity import GRIPPING_RUNS, ball_errors, robot_errors
from tests.drivers.simulator.pitch import ball, blue, play, staged


def test_kicks_travel_as_in_grsim():
    errors = ball_errors()
    assert len(errors) == 13
    assert {k: e for k, e in errors.items() if e > (0.10 if k.upward else 0.03)} == {}


def test_robots_move_as_in_grsim():
    errors = robot_errors()
    assert len(errors) == 8
    assert {r: e for r, e in errors.items() if e > (0.03 if r in GRIPPING_RUNS else 0.10)} == {}


CATCH = [(56, Command(dribble=True)), (24, Command(-0.5, dribble=True))]
CARRY = (40, Command(0.8, dribble=True))

# The ball, a robot, its commands (steps, command), and where grSim's ball then was.
CONTACTS = {
    "slow ball on the front": (ball(0.35, 0, -1), blue(0, 0), [(80, STOP)], (0.102, 0)),
    "ball on the back": (ball(0.9, 0, -4), blue(0, 0, pi), [(70, STOP)], (0.082, 0)),
    "ball on a wheel": (ball(0.9, 0, -4), blue(0, 0, 0.75 * pi), [(70, STOP)], (0.111, 0)),
    "glance off the side": (ball(0.9, 0.09, -2), blue(0, 0, pi), [(60, STOP)], (-0.030, 0.180)),
    "glance off the front": (ball(0.9, 0.05, -2), blue(0, 0, 0.52), [(60, STOP)], (0.055, 0.128)),
    "catch and retreat": (ball(0.9, 0, -2), blue(0, 0), CATCH, (-0.059, 0)),
    "catch a hard shot": (ball(0.9, 0, -6), blue(0, 0), CATCH, (-0.061, 0)),
    "catch at an angle": (ball(0.9, 0.05, -4), blue(0, 0, 0.52), CATCH[:1], (0.092, 0.050)),
    "one touch": (ball(0.9, 0, -4), blue(0, 0), [(35, Command(kick=2))], (0.481, 0)),
    "one touch at an angle": (
        ball(0.9, 0.05, -2),
        blue(0, 0, 0.52),
        [(55, Command(kick=2))],
        (0.348, 0.326),
    ),
    "push": (ball(-0.7, 0), blue(-1, 0), [(70, Command(0.9)), (50, STOP)], (0.559, 0)),
    "running kick": (
        ball(-0.7, 0),
        blue(-1, 0),
        [(30, Command(0.9, kick=2)), (40, STOP)],
        (0.262, 0),
    ),
    "carry and kick": (
        ball(-0.8, 0.02),
        blue(-1, 0),
        [CARRY, (1, Command(0.8, kick=2, dribble=True)), (1, CARRY[1]), (38, STOP)],
        (0.426, 0.020),
    ),
    "carry and let go": (ball(-0.8, 0), blue(-1, 0), [CARRY, (60, STOP)], (0.009, 0)),
    "wall": (ball(0, 0.3, 0, 4), blue(-1, -1), [(90, STOP)], (0, 0.875)),
    "wall at an angle": (ball(-1, 0.7, 1.414, 1.414), blue(-1, -1), [(70, STOP)], (-0.238, 1.206)),
    "back of the goal": (ball(0.6, 0, 4), blue(-1, -1), [(90, STOP)], (1.095, 0)),
    "post": (ball(0.6, 0.185, 3), blue(-1, -1), [(50, STOP)], (1.105, 0.185)),
}


@pytest.mark.parametrize("name", CONTACTS)
def test_contacts_end_within_five_centimetres_of_grsim(name):
    start, robot, script, recorded = CONTACTS[name]
    simulator = staged(start, robot, command_delay=0.01)
    for steps, command in script:
        play(simulator, steps / 60, command)
    assert simulator.truth().ball.position.distance(Vec(*recorded)) < 0.05
