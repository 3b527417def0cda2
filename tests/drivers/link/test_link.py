"""The link's real process, killed, frozen and hung. No test here depends on how fast it runs."""

import os
import signal
from time import perf_counter, sleep

import pytest

from coach.codec import Reply
from coach.commands import STOP, Command
from coach.errors import CoachError
from coach.safety.relay import Orders
from drivers.link import link as link_module
from drivers.link.link import REPLACED, Link
from drivers.link.radio import RadioTransmitter
from drivers.radio.codecs import load_codec
from drivers.radio.roster import roster
from tests.drivers.link.stations import BLUE, Terminal

DRIVE, TRAP = Command(0.5), Command(0.25)
TRAPPED = """
import time
from drivers.radio.packet import PacketCodec

class Trapped(PacketCodec):
    def encode(self, radio_id, command):
        if command.forward == 0.25:
            {}
        return super().encode(radio_id, command)
"""


class Linked:
    def __init__(self, folder, settings, trap="pass"):
        (folder / "trapped.py").write_text(TRAPPED.format(trap))
        radio = {"codec_file": f"{folder}/trapped.py:Trapped", "boot_time": 0.3}
        settings = settings.overridden({"ids": [0], "radio": radio, "robots": {"max_speed": 0.5}})
        self.terminal, self.robots = Terminal(folder / "radio"), load_codec(settings.blue.radio)
        transmitter = RadioTransmitter(str(self.terminal.path), roster(settings, [BLUE]), settings)
        self.link = Link([transmitter], settings, [BLUE], latching=False)
        self.link.wait_until_booted()

    def heard(self):
        return [command for _, command in self.robots.decode_commands(self.terminal.read())]

    def order_until(self, command, done):
        deadline = perf_counter() + 60
        while not done():
            assert perf_counter() < deadline
            self.link.send(Orders({BLUE: {0: command}}, perf_counter(), halted=False))
            sleep(0.015)

    def drive(self):
        self.order_until(DRIVE, lambda: not self.link.report().faults and DRIVE in self.heard())

    def signal(self, number):
        os.kill(self.link._child.process.pid, number)

    def check_stopped(self):
        assert self.heard()[-25:] == [STOP] * 25  # for the braking time

    def close(self):
        self.link.close()
        self.terminal.close()


def test_a_link_that_dies_freezes_or_hangs_in_a_codec_is_replaced(
    opened, tmp_path, settings, monkeypatch
):
    monkeypatch.setattr(link_module, "_WITHIN", 0)
    linked = opened(Linked(tmp_path, settings, "time.sleep(600)"))
    for number in (signal.SIGKILL, signal.SIGSTOP, None):
        linked.drive()
        if number:
            linked.signal(number)
        linked.order_until(TRAP, lambda: REPLACED in linked.link.report().faults)
        linked.check_stopped()
    linked.drive()
    sent = perf_counter()
    linked.terminal.write(linked.robots.encode_reply(Reply(0, has_ball=True)))
    linked.order_until(STOP, lambda: linked.link.report().replies)
    assert sent < dict(linked.link.report().replies)["blue0"].received < perf_counter()
    linked.drive()
    linked.signal(signal.SIGSTOP)
    linked.link.close()
    linked.check_stopped()


def test_a_link_that_keeps_dying_ends_the_match(opened, tmp_path, settings, monkeypatch):
    monkeypatch.setattr(link_module, "_MOST_REPLACEMENTS", 1)
    linked = opened(Linked(tmp_path, settings, "import os; os._exit(1)"))
    with pytest.raises(CoachError, match="keeps hanging or dying"):
        linked.order_until(TRAP, lambda: not linked.link.report())
    linked.check_stopped()


def test_a_codec_that_raises_ends_the_match_with_zeros(opened, tmp_path, settings):
    linked = opened(Linked(tmp_path, settings, "raise ValueError('as ordered')"))
    with pytest.raises(CoachError, match="as ordered"):
        linked.order_until(TRAP, lambda: not linked.link.report())
    linked.check_stopped()
