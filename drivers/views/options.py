"""Which view to show, and what the console may do."""

from __future__ import annotations

import os
import sys
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, TextIO

if TYPE_CHECKING:
    from drivers.gamepad.bindings import Bindings

FROZEN_AFTER = 1.0  # seconds in which the console has read no key
SCREEN_RATE = 60
NO_SCREEN = ("dummy", "offscreen")  # SDL's video drivers that show nothing


class View(StrEnum):
    NONE = "none"
    LOG = "log"
    STATUS = "status"
    FIELD = "field"


class ConsoleOptions(NamedTuple):
    view: View
    gamepad: Bindings | None = None  # from `drivers.gamepad.bindings.bind`; None reads no pad
    use_stderr: bool = False  # because standard output is for --json
    can_place: bool = False  # a simulator will obey a dragging hand
    title: str = "coach"  # of the window

    @property
    def stream(self) -> TextIO:
        return sys.stderr if self.use_stderr else sys.stdout


def default_view(use_stderr: bool = False) -> View:
    return View.FIELD if has_display() else text_view(sys.stderr if use_stderr else sys.stdout)


def text_view(stream: TextIO) -> View:
    return View.STATUS if stream.isatty() and os.environ.get("TERM") != "dumb" else View.LOG


def has_display() -> bool:
    if driver := os.environ.get("SDL_VIDEODRIVER"):
        return driver not in NO_SCREEN
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
