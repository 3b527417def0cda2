"""pygame, set up for this program. Import it from here: `from drivers.sdl import pygame`."""

import os

for _name in (
    "PYGAME_HIDE_SUPPORT_PROMPT",  # the banner would spoil --json
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS",  # a referee's window is seldom focused
    "SDL_JOYSTICK_HIDAPI_PS4_RUMBLE",  # without it a DualShock 4 is still over Bluetooth
    "SDL_NO_SIGNAL_HANDLERS",  # SDL would turn SIGTERM into an event that nobody may read
):
    os.environ.setdefault(_name, "1")

import pygame  # noqa: E402

__all__ = ["pygame"]
