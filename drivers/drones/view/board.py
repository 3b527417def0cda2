"""Drawing on a grid."""

from collections.abc import Iterable
from functools import lru_cache

from coach.drones.grid import Cell, Heading, xy
from drivers.sdl import pygame
from drivers.views import paint
from drivers.views.paint import Colour, Point


class Board:
    def __init__(self, surface: pygame.Surface, room: pygame.Rect, columns: int, rows: int) -> None:
        self.surface = surface
        self.side = max(min(room.width // columns, room.height // rows), 1)
        self.rect = pygame.Rect(0, 0, columns * self.side, rows * self.side)
        self.rect.midtop = room.midtop

    def centre(self, cell: Cell) -> Point:
        x, y = xy(cell)
        return self.rect.x + (x + 0.5) * self.side, self.rect.y + (y + 0.5) * self.side

    def fill(self, cell: Cell, colour: Colour) -> None:
        (x, y), side = xy(cell), self.side
        inside = side - (side > 5)
        self.surface.fill(colour, (self.rect.x + x * side, self.rect.y + y * side, inside, inside))

    def spot(self, cell: Cell, colour: Colour, full: bool) -> None:
        """A disc for an item that is there, an outline for one that is to come back."""
        paint.put(self.surface, paint.disc(self.side - 1, colour, full), center=self.centre(cell))

    def line(self, cells: Iterable[Cell], colour: Colour) -> None:
        paint.stroke(self.surface, colour, [self.centre(cell) for cell in cells], 2)

    def drone(self, cell: Cell, heading: Heading, colour: Colour) -> None:
        image = arrow(round(self.side * 1.8), colour, heading)
        paint.put(self.surface, image, center=self.centre(cell))


@lru_cache(maxsize=256)
def arrow(side: int, colour: Colour, heading: Heading) -> pygame.Surface:
    def draw(large: pygame.Surface, zoom: int) -> None:
        corners = ((0.5, 0.04), (0.9, 0.92), (0.5, 0.7), (0.1, 0.92))
        points = [(x * side * zoom, y * side * zoom) for x, y in corners]
        pygame.draw.polygon(large, colour, points)
        pygame.draw.polygon(large, (0, 0, 0), points, zoom)

    return pygame.transform.rotate(paint.smooth((side, side), (0, 0, 0), draw), -90 * heading)
