"""Replays recordings of grSim on the embedded simulator and measures the difference."""

import csv
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from coach.commands import Command
from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball, Placement, Robot
from coach.teams import Team
from drivers.settings_file import load_settings
from drivers.simulator import Simulator

RECORDINGS = Path(__file__).with_name("data")
GRIPPING_RUNS = ("forward_slow", "forward_fast", "turn", "arc")  # in the others, wheels slip

_GRSIM_COMMAND_DELAY = 1 / 60
_START = Vec(-10.0, 0.0)


class Kick(NamedTuple):
    forward: float
    upward: float


def ball_errors() -> dict[Kick, float]:
    """For each kick, the worst error in travel at any time, as a share of the whole distance."""
    errors = {}
    for speeds, rows in _runs("ball-rolls.csv", "kick_x_mps", "kick_z_mps"):
        kick, travels = Kick(*map(float, speeds)), [float(row["travelled_m"]) for row in rows]
        simulator = _lone_robot(_START - Vec(0.103, 0.0), ball=_START, command_delay=0.0)
        simulator.send(Team.BLUE, {0: Command(kick=kick.forward, chip=kick.upward)})
        worst = 0.0
        for travel in travels:
            worst = max(worst, abs(simulator.truth().ball.position.distance(_START) - travel))
            simulator.step()
            simulator.send(Team.BLUE, {0: Command()})
        errors[kick] = worst / travels[-1]
    return errors


def robot_errors() -> dict[str, float]:
    """For each run of commands, the worst error in position, in metres."""
    errors = {}
    for name, rows in _runs("robot-steps.csv", "run"):
        simulator = _lone_robot(ZERO, ball=_START, command_delay=_GRSIM_COMMAND_DELAY)
        worst = 0.0
        for row in rows:
            recorded = Vec(float(row["x_m"]), float(row["y_m"]))
            worst = max(worst, simulator.truth().robots[0].position.distance(recorded))
            speeds = row["cmd_forward_mps"], row["cmd_left_mps"], row["cmd_turn_radps"]
            forward, left, turn = map(float, speeds)
            simulator.send(Team.BLUE, {0: Command(forward, left, turn)})
            simulator.step()
        errors[name] = worst
    return errors


def _lone_robot(position: Vec, ball: Vec, command_delay: float) -> Simulator:
    changes = {
        "ids": [0],
        "field": {"length": 30, "width": 20},
        "simulator": {"realism": "perfect", "command_delay": command_delay},
    }
    simulator = Simulator(load_settings("2v2").overridden(changes), seed=0)
    simulator.remove(Team.YELLOW, 0)
    simulator.place(Placement(Ball(ball), (Robot(Team.BLUE, 0, position),)))
    return simulator


def _runs(name: str, *keys: str) -> Iterator[tuple[Any, Iterator[dict[str, str]]]]:
    with (RECORDINGS / name).open(encoding="utf-8", newline="") as file:
        return groupby(list(csv.DictReader(file)), itemgetter(*keys))
