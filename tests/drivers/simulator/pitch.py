"""Setting up small situations on the simulator."""

from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement, Robot
from coach.teams import Team
from drivers.settings_file import load_settings
from drivers.simulator import Simulator

BLUE, YELLOW = Team
PERFECT = load_settings("2v2-perfect")
ASIDE = Ball(Vec(1.2, -1.2))


def blue(x, y, heading=0.0):
    return Robot(BLUE, 0, Vec(x, y), heading)


def yellow(x, y, heading=0.0):
    return Robot(YELLOW, 0, Vec(x, y), heading)


def ball(x, y, vx=0.0, vy=0.0, height=0.0, climb=0.0):
    return Ball(Vec(x, y), Vec(vx, vy), height, climb)


def staged(ball=ASIDE, *robots, settings=PERFECT, seed=0, **simulator_keys):
    """A field with only these things on it."""
    if simulator_keys:
        settings = settings.overridden({"simulator": simulator_keys})
    simulator = Simulator(settings, seed)
    for robot in simulator.truth().robots:
        simulator.remove(robot.team, robot.id)
    simulator.place(Placement(ball, robots), rolling=False)
    return simulator


def play(simulator, seconds, blue=None, yellow=None):
    """Repeat a command for robot 0 of each team. Returns the truth after every step."""
    scenes = []
    for _ in range(round(seconds / simulator.period)):
        for team, command in ((BLUE, blue), (YELLOW, yellow)):
            if command is not None:
                simulator.send(team, {0: command})
        simulator.step()
        scenes.append(simulator.truth())
    return scenes
