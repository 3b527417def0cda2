"""A field on the desk: a camera on a real socket, and a radio on a pseudo-terminal."""

import json
import os
import re
import select
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

import psutil
import pytest

from coach.commands import STOP, Command
from coach.model.detections import CameraFrame
from coach.teams import Team
from drivers.radio.codecs import load_codec
from drivers.settings_file import load_settings
from drivers.vision import codec as vision

pty = pytest.importorskip("pty", reason="needs pseudo-terminals")

ROOT = Path(__file__).parents[3]
PATIENCE = 60

# It moves in every phase, and misbehaves as the file `fault` beside it says.
STRATEGY = """
import ctypes
from pathlib import Path
from coach import Intent, Strategy, Vec

FAULT = Path(__file__).with_name("fault")

class Restless(Strategy):
    def play(self, world):
        fault = FAULT.read_text() if FAULT.exists() else ""
        if fault == "raise":
            raise ValueError("as ordered")
        while fault == "loop" and FAULT.exists():
            pass
        if fault == "gil":
            FAULT.unlink()
            ctypes.PyDLL(None).sleep(2)
        size = float(fault) if fault in ("nan", "1e9") else 0.5
        return {
            robot.id: Intent(
                robot.position, 0, velocity=Vec(0, size), spin=size * 4, kick=size, dribble=True
            )
            for robot in world.ours
        }

    set_piece = play
"""
# The robots in the picture never move, which most tests do not want taken for a jam.
# The longest time-outs keep a busy machine from halting play: tests/coach/match checks the times.
SAFETY = (
    "safety = { jam_time = 60, command_timeout = 1, vision_timeout = 1, robot_timeout = 0.6 }\n"
)
SETTINGS = SAFETY + "rules.stall_time = 600\n"


def free_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, nudge=None, patience=PATIENCE):
    deadline, nudged = time.monotonic() + patience, 0.0
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        if nudge and time.monotonic() - nudged > 0.2:
            nudge()
            nudged = time.monotonic()
        time.sleep(0.01)
    return found


class Repeater:
    """Calls `tick` on a thread of its own, until closed."""

    period = 1 / 60

    def start(self):
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _run(self):
        while not self._closing.wait(self.period):
            self.tick()

    def close(self):
        self._closing.set()
        self._thread.join()


class Camera(Repeater):
    def __init__(self):
        self.port = free_port()
        self.on, self.geometry, self.ball = True, None, (0.0, 0.0)
        self.robots = {(Team.BLUE, 0): (-0.6, -0.4, 0.0), (Team.BLUE, 1): (-0.6, 0.4, 0.0)}
        self.also = []  # more to do every frame
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._number, self._random = 0, Random(0)
        self.start()

    def tick(self):
        for action in self.also:
            action()
        if self.on:
            self._number += 1
            now, robots = (
                time.time(),
                [
                    (*who[:2], x + self._noise(), y + self._noise(), heading)
                    for who, (x, y, heading) in list(self.robots.items())
                ],
            )
            frame = CameraFrame(0, self._number, now, now, 0.0, [self.ball], robots)
            self.socket.sendto(vision.encode(frame, self.geometry), ("127.0.0.1", self.port))

    def _noise(self):
        """Without any, robots that never move would pass for a frozen picture."""
        return self._random.gauss(0, 0.0005)

    def close(self):
        super().close()
        self.socket.close()


class Heard(NamedTuple):
    time: float
    radio_id: int
    command: Command


class Wire:
    """What a set of robots has been told, and when."""

    heard: list[Heard]

    def since(self, start, radio_id):
        return [h for h in list(self.heard) if h.time >= start and h.radio_id == radio_id]

    def moving(self, radio_id=0):
        return any(h.command != STOP for h in self.since(time.monotonic() - 0.1, radio_id)[-1:])

    def check_stop(self, start, ids=(0, 1), lasting=0.35):
        """Zeros begin, and nothing else follows for longer than it takes to brake."""
        for radio_id in ids:
            wait_for(lambda: self._zeros(start, radio_id, lasting))  # noqa: B023

    def check_still(self, ids=(0, 1), frames=20):
        start = time.monotonic()
        for radio_id in ids:
            wait_for(lambda: len(self.since(start, radio_id)) >= frames)  # noqa: B023
            assert {h.command for h in self.since(start, radio_id)} == {STOP}

    def _zeros(self, start, radio_id, lasting):
        heard = self.since(start, radio_id)
        last_move = max((n for n, h in enumerate(heard) if h.command != STOP), default=-1)
        zeros = heard[last_move + 1 :]
        return zeros if len(zeros) >= lasting * 60 else None


class Radio(Wire, Repeater):
    """Takes bytes no faster than the baud rate. `path` survives unplugging, as a udev name does."""

    period = 0.002

    def __init__(self, path, settings):
        self.path, self.codec = path, load_codec(settings)
        self.heard, self.raw, self.reading = [], bytearray(), True
        self._rate, self._read_until = settings.baud / 10, 0.0
        self.plug_in()

    def plug_in(self):
        self.ours, self.theirs = pty.openpty()
        self.path.symlink_to(os.ttyname(self.theirs))
        self.start()

    def unplug(self):
        self.close()
        self.path.unlink()

    def tick(self):
        now = time.monotonic()
        if self.reading and select.select([self.ours], [], [], 0)[0]:
            data = os.read(self.ours, int((now - self._read_until) * self._rate) % 4096 + 1)
            self.raw += data
            self.heard += [Heard(now, *pair) for pair in self.codec.decode_commands(data)]
        self._read_until = now

    def close(self):
        if not self._closing.is_set():
            super().close()
            os.close(self.ours)
            os.close(self.theirs)


class Coach:
    """The real program, with a terminal for its keys."""

    def __init__(self, folder, *arguments, pad=None):
        self._keys, terminal = pty.openpty()
        self._out, self._errors = folder / "out", folder / "errors"
        environment = {**os.environ, "PYTHONPATH": str(ROOT), "HOME": str(folder)}
        environment |= {"XDG_DATA_HOME": str(folder)} | ({"PAD": str(pad)} if pad else {})
        with self._out.open("w") as out, self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                [
                    sys.executable,
                    "-m",
                    "tests.tools.match.launcher",
                    "--json",
                    *map(str, arguments),
                ],
                stdin=terminal,
                stdout=out,
                stderr=errors,
                cwd=folder,
                env=environment,
                start_new_session=True,
            )
        os.close(terminal)

    @property
    def said(self):
        return self._errors.read_text()

    @property
    def call(self):
        """The referee's latest line in the log view."""
        return ["", *re.findall(r" referee  (.*)", self.said)][-1]

    def says(self, text):
        wait_for(lambda: text in self.said or self.process.poll() is not None)
        assert text in self.said, self.said

    def press(self, keys):
        os.write(self._keys, keys.encode())

    def children(self):
        """In the order started: console, link, then MQTT and recorder."""
        found = psutil.Process(self.process.pid).children()
        return sorted((c for c in found if "spawn_main" in " ".join(c.cmdline())), key=_started)

    def result(self, status=0, patience=PATIENCE):
        assert self.process.wait(patience) == status, self.said
        assert "Traceback" not in self.said
        return json.loads(self._out.read_text())

    def quit(self, status=0):
        self.press("qq")
        return self.result(status)

    def close(self):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, 9)
        self.process.wait()
        os.close(self._keys)


def _started(process):
    return process.create_time(), process.pid


class Field:
    def __init__(self, folder, stack, settings=""):
        self.folder, self._stack = folder, stack
        self.fault = folder / "fault"
        (folder / "restless.py").write_text(STRATEGY)
        (folder / "field.toml").write_text('extends = "desk.toml"\n' + (settings or SETTINGS))
        (folder / "desk.toml").write_text("radio.boot_time = 0")  # no board is there to boot
        self.settings = load_settings(folder / "field.toml")
        self.camera = Camera()
        stack.callback(self.camera.close)
        self.radio = Radio(folder / "radio", self.settings.blue.radio)
        stack.callback(self.radio.close)

    def start(self, *arguments, record=False, pad=None):
        self.coach = Coach(
            self.folder,
            *("--serial", self.radio.path, "--vision", f"127.0.0.1:{self.camera.port}"),
            *("--config", "field.toml", "--blue", "restless.py:Restless", "--view", "log"),
            *([] if record else ["--no-record"]),
            *arguments,
            pad=pad,
        )
        self._stack.callback(self.coach.close)
        self.coach.says(" referee  halt")
        return self.coach

    def play(self, ids=(0, 1)):
        """Call Play until the robots move, then give the time."""
        wait_for(lambda: all(map(self.radio.moving, ids)), lambda: self.coach.press("\n"))
        time.sleep(0.1)  # a last Enter may still be on its way
        return time.monotonic()

    def misbehave(self, fault):
        self.fault.write_text(fault)
        return time.monotonic()
