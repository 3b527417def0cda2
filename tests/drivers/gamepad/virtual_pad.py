"""A gamepad inside the SDL that pygame has loaded."""

import ctypes
import sys
import time
from ctypes import CFUNCTYPE, c_char_p, c_int, c_uint16, c_uint32, c_void_p
from pathlib import Path

from drivers.gamepad.device import SETTLE_SECONDS
from drivers.sdl import pygame

_LIBRARY = Path(pygame.base.__file__)
_sdl = ctypes.CDLL(str(_LIBRARY.with_name("SDL2.dll") if sys.platform == "win32" else _LIBRARY))
_sdl.SDL_JoystickOpen.restype = c_void_p
_sdl.SDL_GameControllerGetButtonFromString.argtypes = [c_char_p]
_Rumble = CFUNCTYPE(c_int, c_void_p, c_uint16, c_uint16)

# SDL's own names for a DualShock's buttons.
SDL_NAMES = {
    **{"cross": "a", "circle": "b", "square": "x", "triangle": "y"},
    **{"share": "back", "options": "start", "ps": "guide", "touchpad": "touchpad"},
    **{"l1": "leftshoulder", "r1": "rightshoulder", "l3": "leftstick", "r3": "rightstick"},
    **{way: f"dp{way}" for way in ("up", "down", "left", "right")},
}
TRIGGERS = {"l2": 4, "r2": 5}


class _Description(ctypes.Structure):
    """SDL_VirtualJoystickDesc."""

    _fields_ = (
        *((name, c_uint16) for name in ("version", "type", "axes", "buttons", "hats")),
        *((name, c_uint16) for name in ("vendor", "product", "padding")),
        ("button_mask", c_uint32),
        ("axis_mask", c_uint32),
        ("name", c_char_p),
        *((name, c_void_p) for name in ("userdata", "update", "set_player")),
        ("rumble", _Rumble),
        *((name, c_void_p) for name in ("rumble_triggers", "set_led", "send_effect")),
    )


class VirtualPad:
    def __init__(self, name="Test pad"):
        pygame.joystick.init()
        self.rumbles = []
        self._on_rumble = _Rumble(lambda _, low, high: self.rumbles.append((low, high)) or 0)
        description = _Description(1, 1, 6, 21, name=name.encode(), rumble=self._on_rumble)
        index = _sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(description))
        assert index >= 0
        self._joystick = c_void_p(_sdl.SDL_JoystickOpen(index))
        self._instance = _sdl.SDL_JoystickInstanceID(self._joystick)
        for trigger in TRIGGERS:
            self.set(trigger, False)

    def set(self, button, down):
        if button in TRIGGERS:
            self.tilt(TRIGGERS[button], 1.0 if down else -1.0)
        else:
            number = _sdl.SDL_GameControllerGetButtonFromString(SDL_NAMES[button].encode())
            assert _sdl.SDL_JoystickSetVirtualButton(self._joystick, number, int(down)) == 0

    def tilt(self, axis, share):
        value = ctypes.c_int16(round(share * 32767))
        assert _sdl.SDL_JoystickSetVirtualAxis(self._joystick, axis, value) == 0

    def unplug(self):
        for index in range(_sdl.SDL_NumJoysticks()):
            if _sdl.SDL_JoystickGetDeviceInstanceID(index) == self._instance:
                _sdl.SDL_JoystickDetachVirtual(index)
                _sdl.SDL_JoystickClose(self._joystick)
                return


def settle(poll):
    """Poll until a pad that was just plugged in takes presses. Returns what the polls did."""
    found = poll()
    time.sleep(SETTLE_SECONDS + 0.01)
    return found + poll()
