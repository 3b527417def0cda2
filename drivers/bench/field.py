"""From a camera round's last packet to the first byte on the radio, with everything switched on.

The time includes this process's own waking up, so it errs on the slow side.
"""

import os
import select
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from coach.commands import STOP
from coach.errors import CoachError
from coach.match.timings import Timings
from coach.model.geometry import ZERO
from coach.model.scene import Ball, Placement
from coach.teams import Team
from drivers.bench.figure import Figure, unmeasured
from drivers.bench.match import COACH, launch
from drivers.radio.codecs import load_codec
from drivers.settings_file import load_settings
from drivers.simulator import Simulator
from drivers.udp import Sender
from drivers.vision.codec import encode

HOST = "127.0.0.1"
_SETTINGS = "mqtt.commands = true\nsimulator.cameras = 4\n"
_BROKER = """
import asyncio, sys
from amqtt.broker import Broker
async def serve():
    await Broker({
        "listeners": {"default": {"type": "tcp", "bind": sys.argv[1]}},
        "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
    }).start()
    print(flush=True)
    await asyncio.Event().wait()
asyncio.run(serve())
"""
_PATIENCE = 60.0  # seconds without a robot moving
_WARM_UP = 120  # rounds


def measure(quick: bool) -> Iterator[Figure]:
    if sys.platform == "win32" or not find_spec("amqtt"):
        yield unmeasured("vision to radio", "pseudo-terminals, and the test extra's broker")
        return
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        config = folder / "field.toml"
        config.write_text(_SETTINGS)
        radio, port = os.openpty()
        stack.callback(os.close, radio)
        stack.callback(os.close, port)
        vision, broker = _free_port(socket.SOCK_DGRAM), _free_port(socket.SOCK_STREAM)
        if said := _spawn(stack, sys.executable, "-c", _BROKER, f"{HOST}:{broker}").stdout:
            said.readline()
        _spawn(
            stack,
            *(*COACH, "--serial", os.ttyname(port), "--vision", f"{HOST}:{vision}"),
            *("--config", str(config), "--view", "field", "--record", str(folder / "match.log")),
            *("--mqtt", f"mqtt://{HOST}:{broker}"),
        )
        referee = Client(CallbackAPIVersion.VERSION2)
        referee.connect(HOST, broker, keepalive=0)
        referee.loop()  # until the broker has answered
        stack.callback(referee.disconnect)
        p50, p99, _ = _play(config, radio, vision, referee, 600 if quick else 3600).summary()
    yield Figure("vision to radio, median", p50, "ms")
    yield Figure("vision to radio, p99", p99, "ms", "at most 2")


def _free_port(kind: socket.SocketKind) -> int:
    with socket.socket(socket.AF_INET, kind) as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


def _spawn(stack: ExitStack, *command: str) -> subprocess.Popen[bytes]:
    process = stack.enter_context(launch(*command))
    stack.callback(process.terminate)
    return process


def _play(config: Path, radio: int, vision: int, referee: Client, rounds: int) -> Timings:
    """Be the field and its referee. Only rounds in which a robot is told to move count."""
    settings = load_settings(config)
    simulator, codec = Simulator(settings, seed=1), load_codec(settings.blue.radio)
    timings, counted, moved = Timings(), -_WARM_UP, perf_counter()
    whistled = due = moved
    with closing(Sender()) as cameras:
        while counted < rounds:
            simulator.step()
            datagrams = [encode(frame) for frame in simulator.frames()]
            due = max(due + simulator.period, perf_counter())
            sleep(max(due - perf_counter(), 0.0))
            late = _read(radio, 0.0)
            sent = perf_counter()
            for datagram in datagrams:
                sent = perf_counter()
                cameras.send(datagram, (HOST, vision))
            answer = _read(radio, 0.1)
            now = perf_counter()
            commands = dict(codec.decode_commands(late + answer))
            simulator.send(Team.BLUE, commands)
            if any(command != STOP for command in commands.values()):
                counted, moved = counted + 1, now
                if counted > 0:
                    timings.add(now - sent)
            elif now - moved > _PATIENCE:
                raise CoachError("the robots on the bench's field never moved")
            elif now - max(moved, whistled) > 0.5:
                simulator.place(Placement(Ball(ZERO)))
                referee.publish("coach/command", '{"command": "play"}')
                whistled = now
            sleep(simulator.period / 4)  # the next step must not compete with the coach's tick
    return timings


def _read(radio: int, timeout: float) -> bytes:
    return os.read(radio, 4096) if select.select([radio], [], [], timeout)[0] else b""
