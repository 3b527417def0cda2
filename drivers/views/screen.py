"""What every view does, and the two simplest: none and log."""

from typing import TextIO

from coach.model.inputs import Input
from drivers.keyboard.controls import GUIDE_LINES
from drivers.sdl import pygame
from drivers.terminal_text import printable
from drivers.views.messages import Frame


class Screen:
    """Shows nothing. `draw` may be slow and run on another thread; the rest is the main one's."""

    def events(self) -> list[pygame.Event]:
        return pygame.event.get() if pygame.display.get_init() else []

    def handle(self, events: list[pygame.Event]) -> list[Input | str]:
        """The inputs among the events, and the names of keys that the screen has no use for."""
        return []

    def stale(self) -> bool:
        """Whether the same frame would now look different."""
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
