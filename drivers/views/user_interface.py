"""Joins a screen, the keys and the gamepad: takes updates to draw, and gives inputs."""

import os
import time
from io import TextIOWrapper

from coach.errors import CoachError
from coach.model.inputs import GamepadPresence, Input
from coach.teams import Stance, Team
from drivers.gamepad.controls import GamepadControls
from drivers.gamepad.device import Gamepad
from drivers.keyboard.controls import HELP_KEYS, KeyControls
from drivers.keyboard.terminal import STDIN, Terminal
from drivers.views.messages import Frame, Update
from drivers.views.options import ConsoleOptions, View, text_view
from drivers.views.referee_actions import ACTIONS
from drivers.views.screen import LogScreen, Screen


class UserInterface:
    def __init__(self, options: ConsoleOptions) -> None:
        if isinstance(options.stream, TextIOWrapper):  # a team's name may not fit its encoding
            options.stream.reconfigure(errors="replace")
        try:
            self.view, self.screen = options.view, _open_screen(options.view, options)
        except CoachError as error:
            self.view = text_view(options.stream)
            os.write(2, f"coach: {error}; showing the {self.view} view instead\n".encode())
            self.screen = _open_screen(self.view, options)
        self._pad = GamepadControls(Gamepad(), options.gamepad) if options.gamepad else None
        self._stream = options.stream
        self._terminal = Terminal()
        self._keys = KeyControls(time.monotonic())
        self._frame = self._drawn = Frame()
        self._goals: int | None = None
        self._stances: dict[Team, Stance] = {}

    def accept(self, update: Update) -> None:
        lines = self._frame.lines + update.lines
        self._frame = self._frame._replace(picture=update.picture, lines=lines)
        if self._pad and self._goals is not None and update.goals > self._goals:
            self._pad.rumble_for_goal()
        self._goals, self._stances = update.goals, update.stances

    @property
    def waiting_lines(self) -> int:
        return len(self._frame.lines)

    def inputs(self) -> list[Input]:
        now, events = time.monotonic(), self.screen.events()
        inputs: list[Input] = []
        for item in (*self.screen.handle(events), *self._terminal.keys()):
            if not isinstance(item, str):
                inputs.append(item)
            elif item in HELP_KEYS or (item == "escape" and self._frame.help):
                self._frame = self._frame._replace(help=not self._frame.help)
            elif (asked := self._keys.press(item, now, self._stances)) is not None:
                inputs.append(asked)
        for asked in self._pad.inputs(now, events) if self._pad else ():
            if isinstance(asked, GamepadPresence):
                self._frame = self._frame._replace(gamepad=asked.name if asked.connected else "")
            inputs.append(asked)
        prompt = self._keys.prompt(now) or (self._pad.prompt if self._pad else "")
        if prompt != self._frame.prompt:
            self._frame = self._frame._replace(prompt=prompt)
        if self._goals is None:  # no match yet: a Play must not be queued for it
            return [asked for asked in inputs if asked != ACTIONS["play"]]
        return inputs

    def next_frame(self) -> Frame | None:
        """What to draw, or None if the screen is up to date."""
        frame = self._frame
        if not self.screen.stale() and frame is self._drawn:
            return None
        self._frame = self._drawn = frame._replace(lines=())
        return frame

    def draw(self, frame: Frame) -> bool:
        """False if the terminal or pipe has gone, as after `coach | head`."""
        try:
            self.screen.draw(frame)
        except OSError:
            # Python would otherwise complain again when it flushes the stream on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            return False
        return True

    def release_terminal(self) -> None:
        self._terminal.restore()


def _open_screen(view: View, options: ConsoleOptions) -> Screen:
    # Each view's imports are paid for only by those who look at it.
    if view is View.FIELD:
        from drivers.views.field.screen import FieldScreen

        return FieldScreen(options)
    if view is View.STATUS:
        from drivers.views.status import StatusScreen

        return StatusScreen(options.stream, keys=os.isatty(STDIN))
    return LogScreen(options.stream) if view is View.LOG else Screen()
