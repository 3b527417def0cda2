"""Gamepads through SDL's game-controller layer, where buttons agree across pads and systems."""

import os
import time
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import NamedTuple

from drivers.sdl import pygame

# isort: split
from pygame._sdl2 import controller

from coach.model.geometry import ZERO, Vec
from coach.model.inputs import GamepadPresence

# In the order of SDL_GameControllerButton, with a DualShock's names.
_NAMES = "cross circle square triangle share ps options l3 r3 l1 r1 up down left right"
_BUTTONS = dict(enumerate(_NAMES.split())) | {20: "touchpad"}
_TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: "l2", pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "r2"}
_FULL_TRAVEL = 32767
_PULLED, _LET_GO = 0.6, 0.3

# A pad reports what was held before it was opened as new presses, a moment later.
SETTLE_SECONDS = 0.2


class Press(NamedTuple):
    button: str
    held: frozenset[str]  # the other buttons that were down
    trusted: bool  # False on a second pad, and for a button that was down from the start


class _Pad:
    def __init__(self, index: int) -> None:
        self.device = controller.Controller(index)
        self.name = self.device.name
        self.opened_at = time.monotonic()
        self.settled = False
        self.down: set[str] = set()
        self.held: set[str] = set()  # those of `down` that are trusted


class Gamepad(AbstractContextManager["Gamepad"]):
    """The pad that was plugged in first. Use it from the main thread, and poll it often.

    It needs no display. Open a window first, if there is to be one.
    """

    def __init__(self) -> None:
        if not pygame.display.get_init():
            _start_events_without_a_screen()
        pygame.joystick.init()
        controller.init()
        self._pads: dict[int, _Pad] = {}  # by SDL's instance id, oldest first
        self._scanned = False

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def names(self) -> list[str]:
        """Every pad as of the last poll; the first is the one in use."""
        return [pad.name for pad in self._pads.values()]

    @property
    def unknown(self) -> list[str]:
        """Joysticks whose buttons SDL has no names for, and which therefore do nothing."""
        indexes = range(pygame.joystick.get_count())
        return [pygame.Joystick(n).get_name() for n in indexes if not controller.is_controller(n)]

    @property
    def held(self) -> frozenset[str]:
        """The buttons that are down as of the last poll, and were pressed after plugging in."""
        return frozenset(self._first.held if self._first else ())

    def sticks(self) -> tuple[Vec, Vec]:
        """Left and right, from -1 to 1, with +x to the right and +y forwards."""
        if self._first is None:
            return ZERO, ZERO
        left_x, left_y, right_x, right_y = (
            self._first.device.get_axis(axis) / _FULL_TRAVEL for axis in range(4)
        )
        return Vec(left_x, -left_y), Vec(right_x, -right_y)

    def rumble(self, seconds: float) -> None:
        if self._first:
            self._first.device.rumble(0.7, 1.0, round(seconds * 1000))

    def poll(self, events: Iterable[pygame.Event] | None = None) -> list[Press | GamepadPresence]:
        """What happened since the last poll. Pass a window's events, if it has taken them."""
        news: list[Press | GamepadPresence] = []
        old_enough = time.monotonic() - SETTLE_SECONDS
        if not self._scanned:
            self._scanned = True
            news += self._open_new()
        for event in pygame.event.get() if events is None else events:
            if event.type == pygame.CONTROLLERDEVICEADDED:
                news += self._open_new()
            elif (pad := self._pads.get(getattr(event, "instance_id", -1))) is None:
                continue
            elif event.type == pygame.CONTROLLERDEVICEREMOVED:
                news += self._remove(event.instance_id)
            elif change := _button_change(event):
                news += self._change(pad, *change)
        # Only after reading: however late this poll came, it may have brought the first report.
        for pad in self._pads.values():
            pad.settled = pad.opened_at <= old_enough
        return news

    def close(self) -> None:
        for pad in self._pads.values():
            pad.device.quit()
        self._pads.clear()

    @property
    def _first(self) -> _Pad | None:
        return next(iter(self._pads.values()), None)

    def _open_new(self) -> list[GamepadPresence]:
        had_one = bool(self._pads)
        for index in range(controller.get_count()):
            try:
                if controller.is_controller(index):
                    instance = pygame.Joystick(index).get_instance_id()
                    if instance not in self._pads:
                        self._pads[instance] = _Pad(index)
            except pygame.error:  # unplugged again already, or not ours to open
                continue
        return [GamepadPresence(True, self._first.name)] if self._first and not had_one else []

    def _remove(self, instance: int) -> list[GamepadPresence]:
        was_first = self._pads[instance] is self._first
        pad = self._pads.pop(instance)
        pad.device.quit()
        successor = [GamepadPresence(True, name) for name in self.names[:1]]
        return [GamepadPresence(False, pad.name), *successor] if was_first else []

    def _change(self, pad: _Pad, button: str, down: bool) -> list[Press]:
        if not down:
            pad.down.discard(button)
            pad.held.discard(button)
        elif button not in pad.down:
            trusted = pad is self._first and pad.settled
            press = Press(button, frozenset(pad.down), trusted)
            pad.down.add(button)
            if trusted:
                pad.held.add(button)
            return [press]
        return []


def _button_change(event: pygame.Event) -> tuple[str, bool] | None:
    if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
        if event.button in _BUTTONS:
            return _BUTTONS[event.button], event.type == pygame.CONTROLLERBUTTONDOWN
    elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _TRIGGERS:
        travel = event.value / _FULL_TRAVEL
        if not _LET_GO < travel < _PULLED:
            return _TRIGGERS[event.axis], travel >= _PULLED
    return None


def _start_events_without_a_screen() -> None:
    """SDL's event queue belongs to its video system, which has a driver for no screen at all."""
    chosen = os.environ.get("SDL_VIDEODRIVER")
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    try:
        pygame.display.init()
    finally:
        del os.environ["SDL_VIDEODRIVER"]
        if chosen is not None:
            os.environ["SDL_VIDEODRIVER"] = chosen
