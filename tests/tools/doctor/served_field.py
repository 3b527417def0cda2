"""A simulated field on real sockets and a pseudo-terminal, whose robots may be miswired."""

import os
import re
import subprocess
import sys
import time

from coach.commands import STOP
from coach.model.geometry import Vec, wrap
from coach.model.scene import Ball, Placement, Robot
from coach.teams import Team
from drivers.settings_file import load_settings
from drivers.simulator.serving.server import SimulatorServer
from tests.tools.match.rig import ROOT, Coach, Repeater, free_port, pty, wait_for

BLUE0 = Robot(Team.BLUE, 0, Vec(-0.3, 0.1), 0.7)
PLUG_IN = "from tests.tools.match.launcher import *; follow_pad_file(Path({!r}))\n"


class ServedField(Repeater):
    """`truth` are the settings that the robots are built to; `wire` bends what blue0 is told."""

    def __init__(self, truth=None, wire=None, pattern=0.0, ball=Vec(1.0, -0.8)):  # noqa: B008
        settings = load_settings().overridden({"simulator": {"command_timeout": 0.25}})
        self.vision = f"127.0.0.1:{free_port()}"
        self.server = SimulatorServer(settings.overridden(truth or {}), self.vision, serial=True)
        self.port = self.server.terminals[Team.BLUE].path
        self.simulator = simulator = self.server.simulator
        self.heard = []  # time, team, id and command
        self.hidden = False
        simulator.remove(Team.YELLOW, 0)
        simulator.remove(Team.YELLOW, 1)
        simulator.place(Placement(Ball(ball), (BLUE0, Robot(Team.BLUE, 1, Vec(0.9, 0.0)))))
        send, frames = simulator.send, simulator.frames

        def miswired(team, commands):
            self.heard += [(time.monotonic(), team, *pair) for pair in commands.items()]
            send(team, {n: wire(c) if wire and n == 0 else c for n, c in commands.items()})

        def seen(robots):
            turned = [(*r[:4], wrap(r[4] + pattern * (r[1] == 0))) for r in robots]
            return [robot for robot in turned if not (self.hidden and robot[1] == 0)]

        simulator.send = miswired
        simulator.frames = lambda: [f._replace(robots=seen(f.robots)) for f in frames()]
        self.server.tick()
        self.start()

    def _run(self):
        self.server.run(self._closing)

    def moves(self, since=0.0):
        return [entry for entry in list(self.heard) if entry[0] >= since and entry[3] != STOP]

    def check_still(self, frames=30):
        """Once zeros have begun, nothing else follows."""
        wait_for(lambda: self.heard and not self.moves(self.heard[-1][0] - 0.3))
        start, count = time.monotonic(), len(self.heard)
        wait_for(lambda: len(self.heard) > count + frames)
        assert not self.moves(start)

    def close(self):
        super().close()
        self.server.close()


class Run(Coach):
    """The real program with a terminal for its keys, and a virtual gamepad if `pad`."""

    def __init__(self, folder, *arguments, pad=False):
        self._keys, terminal = pty.openpty()
        self._errors, self._pad = folder / "said", folder / "pad"
        environment = {**os.environ, "PYTHONPATH": str(ROOT)}
        if pad:
            self._pad.write_text("")
        program = "import tools.cli; tools.cli.main()"
        if pad:
            program = PLUG_IN.format(str(self._pad)) + program
        with self._errors.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", program, *map(str, arguments)],
                stdin=terminal,
                stdout=log,
                stderr=log,
                cwd=folder,
                env=environment,
                start_new_session=True,
            )
        os.close(terminal)

    def hold(self, buttons):
        staged = self._pad.with_name("staged")
        staged.write_text(buttons)
        staged.replace(self._pad)

    def unplug(self):
        self._pad.unlink()

    def follow_prompt(self):
        """Hold the button, or let go of it, as last asked."""
        if asked := re.findall(r"coach: (hold|let go of) Cross", self.said):
            self.hold("cross" if asked[-1] == "hold" else "")

    def finish(self, status, nudge=None, patience=240):
        wait_for(lambda: self.process.poll() is not None, nudge, patience)
        assert self.process.returncode == status, self.said
        assert "Traceback" not in self.said
        return self.said
