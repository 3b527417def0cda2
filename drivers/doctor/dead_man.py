"""The button that must be held for a robot to move."""

import os
from math import inf
from time import perf_counter, sleep

from coach.errors import CoachError, InputError
from coach.settings.gamepad import SHIFTED, GamepadSettings
from drivers.gamepad.device import SETTLE_SECONDS, Gamepad
from drivers.keyboard.terminal import STDIN, Terminal

KEY = "M"
# A terminal does not report a release, but a held key repeats faster than this.
_REPEAT = 0.13


class DeadMan:
    """The gamepad's Play button, or the key M. After `trip` it must be let go and held anew."""

    def __init__(self, settings: GamepadSettings) -> None:
        self._halt = settings.referee.halt
        self._button = settings.referee.play.removeprefix(SHIFTED) or "cross"
        self._pad, self._terminal = Gamepad(), Terminal()
        self._typed = [-inf, -_REPEAT]  # when the key came the last two times
        self._polled = self._quiet_since = -inf
        self._tripped = False
        self._pad.poll()
        sleep(SETTLE_SECONDS)
        self._pad.poll()
        if not (self._pad.names or os.isatty(STDIN)):
            self.close()
            raise InputError("--move needs a gamepad or a terminal: someone must hold a button")

    @property
    def prompt(self) -> str:
        button = f"{self._button.title()} on the gamepad" if self._pad.names else f"the key {KEY}"
        if self._tripped:
            return f"let go of {button}"
        return f"hold {button} to go on; letting go stops. Q quits."

    def held(self) -> bool:
        """Call it every tick. Raises CoachError on the key Q."""
        now, keys = perf_counter(), self._terminal.keys()
        self._pad.poll()
        if "q" in keys:
            raise CoachError("stopped on request")
        typed, pressed = KEY.lower() in keys, self._button in self._pad.held
        if typed:
            self._typed = [self._typed[1], now]
        if typed or now - self._polled > _REPEAT:  # nobody knows what happened in a gap
            self._quiet_since = now
        self._polled = now
        if "space" in keys or self._halt in self._pad.held:
            self._tripped = True
        elif not pressed and now - self._quiet_since > 2 * _REPEAT:
            self._tripped = False
        before, last = self._typed
        return not self._tripped and (pressed or max(now - last, last - before) < _REPEAT)

    def trip(self) -> None:
        self._tripped = True

    def close(self) -> None:
        self._terminal.restore()
        self._pad.close()
