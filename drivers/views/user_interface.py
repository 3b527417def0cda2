"""Joins a screen, the keys and the gamepad: takes updates to draw, and gives inputs."""

import os
import time
from io import TextIOWrapper
from typing import cast

from coach.errors import CoachError
from coach.model.inputs import GamepadPresence, Input
from coach.referee.events import Event
from coach.teams import Stance, Team
from drivers.gamepad.controls import GamepadControls
from drivers.gamepad.device import Gamepad
from drivers.keyboard.controls import HELP_KEYS, SQUAD_KEYS, KeyControls
from drivers.keyboard.squad import Chosen, SquadControls
from drivers.keyboard.terminal import STDIN, Terminal
from drivers.views.messages import Frame, Mode, Update
from drivers.views.options import ConsoleOptions, View, text_view
from drivers.views.requests import Press, Request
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
        self._squad, bindings = SquadControls(), options.gamepad
        self._pad = GamepadControls(Gamepad(), bindings, self._squad) if bindings else None
        self._stream = options.stream
        self._terminal = Terminal()
        self._keys = KeyControls(time.monotonic())
        self._frame = self._drawn = Frame()
        self._goals: int | None = None
        self._stances: dict[Team, Stance] = {}

    def accept(self, update: Update) -> None:
        lines = self._frame.lines + update.lines
        self._frame = self._frame._replace(picture=update.picture, lines=lines, bench=update.bench)
        self._squad.ours = update.ours
        if self._pad and self._goals is not None and update.goals > self._goals:
            self._pad.rumble_for_goal()
        self._goals, self._stances = update.goals, update.stances

    @property
    def waiting_lines(self) -> int:
        return len(self._frame.lines)

    def inputs(self) -> list[Input | Request]:
        now, events = time.monotonic(), self.screen.events()
        inputs: list[Input | Request] = []
        for item in (*self.screen.handle(events), *self._terminal.keys()):
            if (asked := self._act(item, now)) is not None:
                inputs.append(asked)
        for asked in self._pad.inputs(now, events) if self._pad else ():
            if isinstance(asked, GamepadPresence):
                self._frame = self._frame._replace(gamepad=asked.name if asked.connected else "")
            inputs.append(asked)
        prompt = self._keys.prompt(now) or (self._pad.prompt if self._pad else "")
        prompt, chosen = prompt or self._squad.prompt(now), self._squad.chosen
        if (prompt, chosen) != (self._frame.prompt, self._frame.chosen):
            self._frame = self._frame._replace(prompt=prompt, chosen=chosen)
        if self._goals is None:  # no match yet: nothing that lifts a halt may be queued for it
            return [i for i in inputs if not (isinstance(i, Event) and i.call.lifts_a_halt)]
        return inputs

    def _act(self, item: object, now: float) -> Input | Request | None:
        """What a screen or the terminal has found may be meant for the view itself."""
        frame = self._frame
        if isinstance(item, Chosen):
            self._squad.chosen = item
        elif not isinstance(item, str):
            if item is Press.BACK and frame.bench.mode is not Mode.WHAT_IF:
                self._squad.chosen = None
            return cast("Input | Request", item)
        elif item in HELP_KEYS or (item == "escape" and frame.help):
            self._frame = frame._replace(help=not frame.help)
        elif item in SQUAD_KEYS:
            return self._squad.act(SQUAD_KEYS[item], now)
        else:
            return self._keys.press(item, now, self._stances)
        return None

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
