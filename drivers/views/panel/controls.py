"""The places on a picture that the mouse can work."""

from collections.abc import Callable
from typing import NamedTuple

from coach.model.geometry import clamp
from drivers.sdl import pygame
from drivers.views.paint import Point


class Control(NamedTuple):
    box: pygame.Rect
    asks: Callable[[float], object]  # from how far along the box the pointer is, 0 to 1
    slides: bool = False  # it follows the pointer while the button is held

    @staticmethod
    def button(box: pygame.Rect, asks: object) -> "Control":
        return Control(box, lambda _: asks)

    @property
    def reach(self) -> pygame.Rect:
        """A slider's knob overhangs its ends."""
        return self.box.inflate(self.box.height * 0.6 * self.slides, 0)

    def worked_at(self, point: Point) -> object:
        return self.asks(clamp((point[0] - self.box.left) / max(self.box.width - 1, 1), 0.0, 1.0))
