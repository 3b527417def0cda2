"""The real sketches on emulated boards. Every time that is judged is the emulator's own."""

import os
import signal
import time
import tty
from contextlib import ExitStack, closing
from random import Random

import pytest

from coach.commands import STOP, Command
from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement, Robot
from coach.safety.relay import TICK
from coach.teams import Team
from drivers.radio.codecs import load_codec
from drivers.radio.firmware import write_firmware
from drivers.settings_file import load_settings
from drivers.simulator.serving.server import SimulatorServer
from tests.drivers.link.stations import Driven, Terminal
from tests.hw_configs.firmware import emulator
from tests.hw_configs.firmware.emulator import Boards
from tests.tools.match.rig import Coach, free_port

pytestmark = pytest.mark.skipif(not emulator.AVAILABLE, reason=emulator.NEEDS)

SETTINGS = """
ids = [3]
radio.ids = { 3 = 9 }
yellow.radio.ids = { 3 = 10 }
robots.wheels.top_speed = 40
"""
DRIVE = Command(0.5, -0.25, 2.0, dribble=True)


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    path = tmp_path_factory.mktemp("firmware") / "team.toml"
    path.write_text(SETTINGS)
    return path


@pytest.fixture(scope="module")
def team(config):
    return load_settings(config)


@pytest.fixture(scope="module")
def firmware(config, team):
    """With the sensors switched on, and with a team's bug: it hangs while pin A3 is high."""
    write_firmware(config.parent, team, Team.BLUE)
    hardware = config.parent / "robot" / "hardware.cpp"
    text = hardware.read_text().replace("_SENSOR = false", "_SENSOR = true")
    hardware.write_text(text.replace("read_battery() {", "read_battery() { while (PINC & 8) {}"))
    return emulator.Firmware(config.parent)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


class Cable(Terminal):
    def __init__(self, path, boards):
        super().__init__(path)
        tty.setraw(self.far)
        self.boards = boards

    def serve(self, seconds=TICK):
        self.write(self.boards.run(seconds, self.read()))


def switched_on(firmware, team, reset=False):
    boards = Boards(firmware, team.blue.robots.wheels, reset)
    boards.robot.set_millivolts(1, 4000)  # a battery of 16 V
    boards.robot.set_millivolts(2, 5000)  # a full kicker
    return boards


def seconds_to_stop(boards, step):
    """Until the wheels and the dribbler have stopped for good."""
    assert boards.command() != STOP
    start = stopped = boards.time
    while boards.time < start + 0.6:
        step()
        if boards.command() != STOP:
            stopped = boards.time
    return stopped - start


@pytest.mark.parametrize("silence", [True, False])
def test_a_mega_leaves_its_bootloader_only_thanks_to_the_silence(
    firmware, team, tmp_path, stack, silence
):
    boards = switched_on(firmware, team, reset=True)
    cable = stack.enter_context(closing(Cable(tmp_path / "usb", boards)))
    settings = team if silence else team.overridden({"radio": {"boot_time": 0}})
    driven = stack.enter_context(closing(Driven(cable.path, settings)))
    driven.run(DRIVE, ticks=135, after=cable.serve)
    assert boards.command() == pytest.approx(DRIVE if silence else STOP, abs=0.03)
    assert [round(reply.battery) for _, reply in driven.report.replies] == [16] * silence


@pytest.mark.parametrize("where", ["from_coach", "on_air"])
@pytest.mark.parametrize("kind", ["silence", "random", "no zeros", "damaged frames"])
def test_the_wheels_stop_in_time_whatever_is_on_the_line(firmware, team, kind, where):
    boards, codec, random = switched_on(firmware, team), load_codec(team.blue.radio), Random(1)
    boards.run(0.05)
    assert boards.command() == STOP
    for _ in range(5):
        boards.run(0.005, codec.encode(9, DRIVE))

    def damaged():
        frame = bytearray(codec.encode(9, DRIVE))
        frame[random.randrange(15)] ^= 1 << random.randrange(8)
        return bytes(frame)

    garbage = {  # 5 ms of a full line
        "silence": bytes,
        "random": lambda: random.randbytes(57),
        "no zeros": lambda: b"\x55" * 57,
        "damaged frames": lambda: damaged() + damaged() + damaged(),
    }[kind]
    assert 0.23 < seconds_to_stop(boards, lambda: boards.run(0.005, **{where: garbage()})) < 0.27
    for _ in range(15):
        boards.run(TICK, codec.encode(9, DRIVE))
    assert boards.command() == pytest.approx(DRIVE, abs=0.03)


def test_the_wheels_stop_if_the_teams_own_code_hangs(firmware, team):
    boards, codec = switched_on(firmware, team), load_codec(team.blue.radio)
    for _ in range(5):
        boards.run(TICK, codec.encode(9, DRIVE))

    def step():
        boards.robot.set_pin(ord("C"), 3, True)
        boards.run(0.005)

    assert seconds_to_stop(boards, step) < 0.2


def test_the_coach_scores_through_it_and_the_wheels_stop_when_it_is_killed(
    firmware, team, config, tmp_path, stack
):
    boards, vision = switched_on(firmware, team), f"127.0.0.1:{free_port()}"
    cable = stack.enter_context(closing(Cable(tmp_path / "usb", boards)))
    server = stack.enter_context(closing(SimulatorServer(team, vision)))
    simulator, due = server.simulator, [0.0]
    simulator.remove(Team.YELLOW, 3)
    simulator.place(Placement(Ball(Vec(0.4, 0.2)), (Robot(Team.BLUE, 3, Vec(-0.5, -0.4), 1.0),)))
    coach = Coach(
        tmp_path,
        "--serial",
        cable.path,
        "--vision",
        vision,
        "--config",
        config,
        "--view",
        "log",
        "--no-record",
    )
    stack.callback(coach.close)
    kicks, deadline = [], time.monotonic() + 300

    def play_until(done):
        while not done():
            assert time.monotonic() < deadline, coach.said
            assert coach.process.poll() is None, coach.said
            boards.robot.set_pin(ord("C"), 0, simulator.truth().robots[0].has_ball)
            cable.serve(simulator.period)
            command = boards.command()
            kicks.extend([command.kick] * (command.kick > 0))
            simulator.send(Team.BLUE, {3: command})
            server.tick()
            if round(simulator.time / simulator.period) % 30 == 0 and command == STOP:
                coach.press("\n")  # it starts halted, and a busy machine may halt it again
            due[0] = max(due[0] + simulator.period, time.monotonic() - 0.1)
            time.sleep(max(due[0] - time.monotonic(), 0))

    play_until(lambda: simulator.truth().ball.position.x > team.field.half_length + 0.03)
    assert abs(simulator.truth().ball.position.y) < team.field.goal_width / 2
    assert kicks

    simulator.place(Placement(Ball(Vec(-0.8, -0.6))))
    play_until(lambda: max(map(abs, boards.wheel_speeds())) > 15)
    os.killpg(coach.process.pid, signal.SIGKILL)  # the link too, so nobody sends zeros
    assert seconds_to_stop(boards, lambda: cable.serve(0.005)) < 0.3
