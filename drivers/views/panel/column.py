"""Lays out text, bars and buttons from the top of a panel down."""

from collections.abc import Callable, Iterable

from coach.model.geometry import clamp
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.paint import Colour, panel, pill, put, text, wrapped
from drivers.views.panel.controls import Control


class Column:
    """Sizes are in pixels of the reference window. `y` is where the next thing goes."""

    def __init__(self, surface: pygame.Surface, box: pygame.Rect, zoom: float, top: int) -> None:
        self.surface, self.box, self.zoom, self.y = surface, box, zoom, top
        self.controls: list[Control] = []

    def px(self, size: float) -> int:
        return max(round(size * self.zoom), 1)

    def row(self, height: float) -> pygame.Rect:
        row = pygame.Rect(self.box.left, self.y, self.box.width, self.px(height))
        self.y = row.bottom
        return row

    def write(
        self,
        words: str,
        size: float,
        colour: Colour,
        room: int | None = None,
        **at: tuple[float, float],
    ) -> pygame.Rect:
        return put(self.surface, text(words, max(self.px(size), 8), colour, room), **at)

    def heading(self, words: str, colour: Colour = theme.MUTED) -> None:
        self.row(14)
        self.write(words.upper(), 11, colour, self.box.width, midleft=self.row(22).midleft)

    def paragraph(self, words: str, colour: Colour = theme.TEXT, size: float = 13) -> None:
        for line in wrapped(words, max(self.px(size), 8), self.box.width):
            self.write(line, size, colour, self.box.width, midleft=self.row(size * 1.4).midleft)
        self.row(3)

    def pair(self, name: str, value: str, colour: Colour = theme.MUTED) -> None:
        row = self.row(21)
        right = self.write(value, 13, theme.TEXT, row.width * 3 // 4, midright=row.midright)
        self.write(name, 13, colour, right.left - row.left - self.px(8), midleft=row.midleft)

    def bar(self, box: pygame.Rect, share: float, colour: Colour) -> None:
        radius = box.height // 2
        self.surface.blit(panel(box.width, box.height, theme.RAISED, radius), box)
        if share > 0:
            width = max(round(box.width * min(share, 1.0)), box.height)
            self.surface.blit(panel(width, box.height, colour, radius), box)

    def slider(self, share: float, colour: Colour, asks: Callable[[float], object]) -> None:
        row = self.row(20).inflate(-self.px(12), 0)
        self.bar(row.inflate(0, self.px(5) - row.height), share, colour)
        knob = row.left + row.width * clamp(share, 0.0, 1.0), row.centery
        pygame.draw.aacircle(self.surface, theme.TEXT, knob, self.px(6))
        self.controls.append(Control(row, asks, slides=True))

    def buttons(self, buttons: Iterable[tuple[str, object, Colour | None]]) -> None:
        """Each has a label, what it asks for, and a colour if it stands out. They wrap."""
        row = self.row(30)
        x = row.left
        for label, asks, colour in buttons:
            colours = (theme.BACKGROUND, colour) if colour else (theme.TEXT, theme.RAISED)
            image = pill(label[:38], max(self.px(13), 8), *colours)
            if x > row.left and x + image.width > row.right:
                row, x = self.row(28), row.left
            place = put(self.surface, image, midleft=(x, row.centery))
            self.controls.append(Control.button(place, asks))
            x = place.right + self.px(6)
