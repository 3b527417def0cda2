"""Whole matches over sockets: against `coach sim`, as grSim and as a field."""

import os
import re
import signal
import subprocess
import sys
from contextlib import closing
from threading import Event, Thread

import pytest

from coach.model.detections import Geometry
from coach.model.geometry import ZERO
from coach.model.scene import Ball, Placement
from coach.settings.network import NetworkSettings
from coach.teams import Team
from drivers.backends.grsim import Survey, fitted, introduce
from drivers.grsim.client import GrSimClient
from drivers.settings_file import load_settings, nearest_preset
from drivers.simulator.serving.server import SimulatorServer
from tests.tools.match.rig import Coach, free_port, wait_for


def announced(name):
    return Geometry(load_settings(name).field.model_dump(), {})


@pytest.mark.parametrize("name", ["2v2", "division-a", "division-b", "soccerbots"])
def test_the_nearest_preset_is_chosen(name):
    assert nearest_preset(announced(name)) == name


def test_settings_take_grsims_field_robots_and_latency_unless_stated(tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "division-b"\nlatency.vision = 0.05')
    robots = {(Team.BLUE, 0), (Team.BLUE, 2), (Team.BLUE, 9), (Team.YELLOW, 12)}
    survey = Survey(announced("division-a"), robots)
    mine = load_settings(tmp_path / "mine.toml")
    settings = fitted(mine, survey, mine.latency.model_fields_set)
    assert (settings.field.length, settings.latency.vision) == (12, 0.05)
    assert (settings.blue.ids, settings.yellow.ids) == (mine.blue.ids, (12, 0, 1, 2, 3, 4))
    assert fitted(load_settings("2v2"), survey, set()).latency.vision == 0


class Served:
    """A simulator whose robots, like grSim's, keep their last command."""

    def __init__(self, folder, stack, preset):
        self.vision = f"127.0.0.1:{free_port()}"
        keys = {"simulator": {"command_timeout": 60}, "latency": {"vision": 0}}
        self.server = SimulatorServer(load_settings(preset).overridden(keys), self.vision)
        self._stop = Event()
        stack.callback(self.server.close)
        stack.callback(self.pause)
        ports = (f"{name}_port = {port}" for name, port in self.server.ports._asdict().items())
        (folder / "ports.toml").write_text(
            "\n".join([f'extends = "{preset}"', "[network]", *ports])
        )
        self.arguments = "--grsim", "--vision", self.vision, "--config", "ports.toml"
        self._thread = None

    def serve(self):
        self._stop.clear()
        self._thread = Thread(target=self.server.run, args=[self._stop])
        self._thread.start()

    def pause(self):
        self._stop.set()
        if self._thread:
            self._thread.join()

    def fastest(self):
        return max(robot.velocity.length for robot in self.server.simulator.truth().robots)


def test_on_grsim_it_explains_silence_plays_through_a_gap_and_leaves_robots_at_rest(
    tmp_path, stack
):
    grsim = Served(tmp_path, stack, "2v2")
    coach = stack.enter_context(closing(Coach(tmp_path, *grsim.arguments, "--view", "log")))
    coach.says(f"no vision on {grsim.vision} (all interfaces). Check that grSim is running")
    grsim.serve()
    coach.says("grSim's field is 2.7 x 2 m")
    wait_for(lambda: coach.call == "play")
    grsim.pause()
    coach.says("halt (vision was lost)")
    grsim.serve()
    wait_for(lambda: not coach.call.startswith("halt") and grsim.fastest() > 0.5)
    coach.process.send_signal(signal.SIGTERM)
    assert coach.result(status=1)["game_seconds"] > 0
    wait_for(lambda: grsim.fastest() < 0.01, patience=5)


@pytest.mark.parametrize("preset", ["2v2", "2v2-ascii"])
def test_a_field_match_through_coach_sim_comes_to_a_goal(tmp_path, stack, preset):
    """Yellow is switched off. We put the ball back and press Play, as a referee would."""
    (tmp_path / "field.toml").write_text(
        f'extends = "{preset}"\nrules.halves = 1\nyellow.ids = [1]'
    )
    where = "--config", tmp_path / "field.toml", "--vision", f"127.0.0.1:{free_port()}"
    ports = [f"--{name}-port=0" for name in ("control", "blue", "yellow", "grsim", "status")]
    command = [sys.executable, "-u", "-m", "tools", "sim", "--serial", *where, *ports]
    simulator = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(simulator.kill)
    banner = ""
    while "Ready" not in banner:
        banner += simulator.stdout.readline() or pytest.fail(banner)
    radio, control = (
        re.search(key, banner)[1] for key in (r"blue radio: (.*)", r"control: .*:(.*)")
    )
    hands = stack.enter_context(
        closing(GrSimClient("127.0.0.1", NetworkSettings(control_port=control)))
    )

    def restart():
        if coach.call.startswith("halt"):
            hands.place(Placement(Ball(ZERO)))
            coach.press("\n")

    coach = stack.enter_context(
        closing(Coach(tmp_path, "--serial", radio, *where, "--view", "log"))
    )
    wait_for(lambda: "goal for blue" in coach.said, restart, patience=120)
    assert coach.quit()["score"]["blue"] >= 1


def test_the_command_that_a_newcomer_is_told_to_run_sets_grsim_up(tmp_path):
    survey = Survey(announced("division-a"), set())
    _, hint = introduce("division-a", load_settings("division-a"), survey)
    command = [sys.executable, "-m", "tools", *re.search("`coach (.*)`", hint)[1].split()]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"HOME": str(tmp_path)}, check=True)
    assert (tmp_path / ".grsim.xml").is_file()
