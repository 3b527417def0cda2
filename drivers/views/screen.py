"""The base class of every view, and the log view."""

from typing import TextIO

from drivers.keyboard.controls import GUIDE_LINES
from drivers.sdl import pygame
from drivers.terminal_text import printable
from drivers.views.messages import Frame


class Screen:
    """Shows nothing. Only `draw` may run off the main thread."""

    def events(self) -> list[pygame.Event]:
        return pygame.event.get() if pygame.display.get_init() else []

    def handle(self, events: list[pygame.Event]) -> list[object]:
        """Turn events into inputs, requests, a chosen robot, and the names of other keys."""
        return []

    def stale(self) -> bool:
        """Whether the last frame needs drawing again, as after a resize."""
        return False

    def draw(self, frame: Frame) -> None:
        pass

    def present(self) -> None:
        """Show what `draw` has just finished."""

    def close(self) -> None:
        pass


class LogScreen(Screen):
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._last = Frame()

    def draw(self, frame: Frame) -> None:
        last, self._last = self._last, frame
        lines = list(frame.lines)
        if frame.help != last.help:
            lines += GUIDE_LINES
        if frame.prompt and frame.prompt != last.prompt:
            lines.append(frame.prompt)
        self._stream.writelines(printable(line) + "\n" for line in lines)
        self._stream.flush()
