"""Runs `coach` with its standard input as its terminal, and with a virtual gamepad if asked.

The pad is plugged in while the file $PAD exists, and holds the buttons that the file names.
"""

import fcntl
import os
import termios
from pathlib import Path


def follow_pad_file(path):
    from drivers.gamepad.device import Gamepad
    from tests.drivers.gamepad.virtual_pad import VirtualPad

    poll, pads = Gamepad.poll, []

    def poll_after_acting(gamepad, events=None):
        if not path.exists():
            while pads:
                pads.pop().unplug()
            return poll(gamepad, events)
        pads[:] = pads or [VirtualPad()]
        held = path.read_text().split()
        for button in ("cross", "circle", "up"):
            pads[0].set(button, button in held)
        pads[0].tilt(0, float("right" in held))
        return poll(gamepad, events)

    Gamepad.poll = poll_after_acting


def run_console_with_pad(channel, options):
    from drivers.views.process import run_console

    follow_pad_file(Path(os.environ["PAD"]))
    run_console(channel, options)


if __name__ == "__main__":
    from drivers.channel import Child
    from drivers.views import console
    from tools.cli import main

    if "PAD" in os.environ:
        body = "tests.tools.match.launcher:run_console_with_pad"
        console.Child = lambda _, *arguments, **options: Child(body, *arguments, **options)
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    main()
