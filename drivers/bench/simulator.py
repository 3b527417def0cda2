"""The embedded simulator's speed, and how closely it follows recordings of grSim."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from math import inf
from statistics import median

from coach.commands import Command
from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement
from coach.teams import Team
from drivers.bench.figure import Figure, unmeasured
from drivers.bench.simulator_fidelity import GRIPPING_RUNS, ball_errors, robot_errors
from drivers.settings_file import load_settings
from drivers.simulator import Simulator, warm_up

STEPS = 240  # in one timed run, during which everything keeps moving
CIRCLING = Command(forward=0.8, left=0.2, turn=2.0, dribble=True)


def measure(quick: bool) -> Iterator[Figure]:
    warm_up()
    runs = 5 if quick else 25
    for preset, size in ("2v2", "2v2"), ("division-a", "11v11"):
        whole = _median_seconds(partial(_documented_loop, preset), runs)
        yield Figure(f"simulator with commands, frames and truth, {size}", 1 / whole, "steps/s")
    small = _median_seconds(lambda: _in_motion("2v2")[0].step, runs)
    large = _median_seconds(lambda: _in_motion("division-a")[0].step, runs)
    yield Figure("bare physics, 2v2", 1 / small, "steps/s")
    yield Figure("bare physics, 11v11", 1 / large, "steps/s", "at least 33,000")
    if find_spec("rsk"):
        peer = _median_seconds(_peer_loop, runs)
        yield Figure("robot-soccer-kit's loop", 1 / peer, "steps/s")
        yield Figure("bare physics against robot-soccer-kit", peer / small, "times", "at least 20")
    else:
        yield unmeasured("bare physics against robot-soccer-kit", "the package robot-soccer-kit")
    balls, robots = ball_errors(), robot_errors()
    flat = max(error for kick, error in balls.items() if not kick.upward)
    chip = max(error for kick, error in balls.items() if kick.upward)
    gripping = max(error for run, error in robots.items() if run in GRIPPING_RUNS)
    slipping = max(error for run, error in robots.items() if run not in GRIPPING_RUNS)
    yield Figure("flat kicks against grSim", 100 * flat, "%", "at most 3")
    yield Figure("chips against grSim", 100 * chip, "%", "at most 10")
    yield Figure("robot against grSim, wheels gripping", 100 * gripping, "cm", "at most 3")
    yield Figure("robot against grSim, wheels slipping", 100 * slipping, "cm", "at most 10")


def _documented_loop(preset: str) -> Callable[[], None]:
    simulator, commands = _in_motion(preset)

    def one_round() -> None:
        simulator.send(Team.BLUE, commands)
        simulator.send(Team.YELLOW, commands)
        simulator.step()
        simulator.frames()
        simulator.truth()

    return one_round


def _in_motion(preset: str) -> tuple[Simulator, dict[int, Command]]:
    changes = {"simulator": {"command_timeout": 60, "command_loss": 0}}
    settings = load_settings(preset).overridden(changes)
    simulator, commands = Simulator(settings, seed=1), dict.fromkeys(settings.blue.ids, CIRCLING)
    simulator.place(Placement(Ball(Vec(0.0, 0.0), Vec(1.0, 3.0))))
    for team in Team:
        simulator.send(team, commands)
    return simulator, commands


def _peer_loop() -> Callable[[], None]:
    """Four circling robots and a rolling ball, spared the peer's publishing."""
    module, robots = import_module("rsk.simulator"), import_module("rsk.robots").Robots()
    robots.protocols["sim"] = module.RobotSim
    peer = module.Simulator(robots, run_thread=False)
    peer.publish_period = inf
    peer.objects["ball"].velocity[:2] = 0.2, 0.6
    for robot in robots.robots.values():
        robot.control(*CIRCLING[:3])
    return lambda: peer.loop(1 / 60)


def _median_seconds(prepare: Callable[[], Callable[[], None]], runs: int) -> float:
    """CPU time per call."""
    timings = []
    for _ in range(runs):
        call, began = prepare(), time.thread_time()
        for _ in range(STEPS):
            call()
        timings.append((time.thread_time() - began) / STEPS)
    return median(timings)
