"""Base stations for a transmitter that runs on simulated time."""

import os
import socket
from contextlib import suppress

import pytest

from coach.commands import STOP
from coach.safety.relay import TICK
from coach.teams import Team
from drivers.link.radio import RadioTransmitter
from drivers.radio.roster import roster

pty = pytest.importorskip("pty", reason="needs pseudo-terminals")
BLUE = Team.BLUE


class Driven:
    """An open transmitter for blue, and its clock."""

    def __init__(self, name, settings, replaced=None):
        self.now, self._ids = 100.0, settings.blue.ids
        self.transmitter = RadioTransmitter(str(name), roster(settings, [BLUE]), settings)
        self.transmitter.open(self.now, replaced)

    def run(self, command=STOP, ticks=1, after=None):
        for _ in range(ticks):
            self.transmitter.send({BLUE: dict.fromkeys(self._ids, command)}, self.now)
            if after:
                after()
            self.transmitter.poll(self.now)
            self.now += TICK

    @property
    def report(self):
        return self.transmitter.report(self.now)

    @property
    def fault(self):
        return "".join(self.report.faults)

    def close(self):
        self.transmitter.close()


class Terminal:
    """A pseudo-terminal whose `path` survives unplugging, as a udev name does."""

    def __init__(self, path):
        self.path = path
        self.plug_in()

    def plug_in(self):
        self.near, self.far = pty.openpty()
        os.set_blocking(self.near, False)
        self.path.symlink_to(os.ttyname(self.far))

    def read(self):
        data = b""
        with suppress(BlockingIOError):
            while True:
                data += os.read(self.near, 4096)
        return data

    def write(self, data):
        os.write(self.near, data)

    def close(self):
        self.path.unlink()
        os.close(self.near)
        os.close(self.far)


class UdpStation:
    def __init__(self, port=0):
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", port))
        self.socket.setblocking(False)
        self.port = self.socket.getsockname()[1]
        self.path, self.datagrams = f"udp://127.0.0.1:{self.port}", []

    def read(self):
        count = len(self.datagrams)
        with suppress(BlockingIOError):
            while True:
                datagram, self.coach = self.socket.recvfrom(4096)
                self.datagrams.append(datagram)
        return b"".join(self.datagrams[count:])

    def write(self, data):
        self.socket.sendto(data, self.coach)

    def close(self):
        self.socket.close()
