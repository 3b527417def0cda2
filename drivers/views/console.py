"""A match's interface to the view, keys and gamepad: `show` a snapshot, and read `inputs`."""

import time
from collections.abc import Callable
from typing import Self

from coach.model.inputs import Input, Quit
from coach.snapshot import Snapshot
from drivers.channel import Child
from drivers.gamepad.bindings import bind
from drivers.keyboard.terminal import Terminal
from drivers.views.feed import Feed
from drivers.views.messages import Bench
from drivers.views.options import FROZEN_AFTER, SCREEN_RATE, ConsoleOptions, View, default_view
from drivers.views.pickling import picklable
from drivers.views.requests import Request

__all__ = ["Console", "ConsoleOptions", "InlineConsole", "View", "bind", "default_view"]

BACKLOG = 100_000  # bytes
CLOSE_SECONDS = 3.0
DRAWING_SHARE = 0.25  # of a fast match's time, at most


class _BaseConsole:
    _feed: Feed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def view(self) -> View:
        """The view in use: the one asked for, or a text view if the window would not open."""
        return self._feed.view

    def close(self) -> None:
        raise NotImplementedError


class Console(_BaseConsole):
    """Runs the view, keys and gamepad in a separate process. Only `close` blocks."""

    def __init__(self, options: ConsoleOptions) -> None:
        self._feed = Feed(options.view)
        self._terminal = Terminal()
        self._child = Child("drivers.views.process:run_console", options, backlog=BACKLOG)
        self.ready = False  # the view is open, and a gamepad that was there has been reported
        self._last_message = self._last_poll = 0.0

    @property
    def alive(self) -> bool:
        """False once `inputs` has found the process gone: nobody can halt the match any more."""
        return not self._child.closed

    @property
    def frozen(self) -> bool:
        """Whether the process had stopped answering at the last `inputs`, and could miss a halt."""
        return self._last_poll - self._last_message > FROZEN_AFTER

    def show(self, snapshot: Snapshot, bench: Callable[[], Bench] = Bench) -> None:
        """Call it every tick, or the log will miss changes. Few snapshots are really sent."""
        self._feed.add(snapshot, bench)
        if self.ready and self._feed.due(time.monotonic()):
            self._send()

    def inputs(self, timeout: float = 0.0) -> list[Input | Request]:
        inputs: list[Input | Request] = []
        self._last_poll = time.monotonic()
        for message in self._child.receive(timeout):
            self._last_message = time.monotonic()
            if isinstance(message, View):
                self._feed.view, self.ready = message, True
            elif message is not None:  # None is its heartbeat
                inputs.append(message)
        return inputs

    def close(self) -> None:
        """Finish the view, so that a summary can be printed below it."""
        try:
            deadline = time.monotonic() + CLOSE_SECONDS
            self._send()
            while self._feed.behind and self.alive and time.monotonic() < deadline:
                if not self._send():
                    self.inputs(0.01)
            self._child.close(CLOSE_SECONDS)
        finally:
            self._terminal.restore()  # in case the process was killed

    def _send(self) -> bool:
        update = self._feed.take()
        if update is None:
            return False
        if isinstance(update.picture, Snapshot):
            update = update._replace(picture=picklable(update.picture))
        sent = self._child.send(update)
        if not sent:
            self._feed.put_back(update)
        return sent


class InlineConsole(_BaseConsole):
    """Runs the view, keys and gamepad in this process, for a match on simulated time."""

    alive = True
    ready = True
    frozen = False

    def __init__(self, options: ConsoleOptions) -> None:
        from drivers.views.user_interface import UserInterface  # only now is SDL loaded

        self._interface = UserInterface(options)
        self._feed = Feed(self._interface.view)
        self._next_draw = self._next_poll = 0.0
        self._pipe_closed = False  # the pipe that the view writes to has lost its reader

    def show(self, snapshot: Snapshot, bench: Callable[[], Bench] = Bench) -> None:
        self._feed.add(snapshot, bench)
        start = time.monotonic()
        if start >= self._next_draw and self._feed.due(start):
            self._draw()
            took = time.monotonic() - start
            self._next_draw = start + max(took / DRAWING_SHARE, 1 / SCREEN_RATE)

    def inputs(self, timeout: float = 0.0) -> list[Input | Request]:
        if timeout:
            time.sleep(min(timeout, 1 / SCREEN_RATE))
        now = time.monotonic()
        if now < self._next_poll:
            return []
        self._next_poll = now + 1 / SCREEN_RATE
        return [Quit()] if self._pipe_closed else self._interface.inputs()

    def close(self) -> None:
        self._interface.release_terminal()
        self._draw()
        self._interface.screen.close()

    def _draw(self) -> None:
        while update := self._feed.take():
            self._interface.accept(update)
            if not self._feed.behind:
                break
        if (frame := self._interface.next_frame()) is not None:
            self._pipe_closed |= not self._interface.draw(frame)
            self._interface.screen.present()
