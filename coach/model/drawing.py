"""Shapes that a strategy draws on the field view to show what it thinks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.model.geometry import Vec

Sampler = Callable[[NDArray[np.float64], NDArray[np.float64]], NDArray[np.float64]]
MOST_SHAPES = 2000  # of one team in one tick, that a window shows or a recording keeps


class Line(NamedTuple):
    points: tuple[Vec, ...]
    colour: str  # a CSS name or "#rrggbb"; "" is the team's colour
    layer: str


class Circle(NamedTuple):
    centre: Vec
    radius: float
    colour: str
    layer: str


class Label(NamedTuple):
    position: Vec
    text: str
    colour: str
    layer: str


class Shading(NamedTuple):
    """A value for every point of the field. The window samples it, so it costs the tick nothing."""

    sample: Sampler  # from arrays of x and y; must pickle, so a module's function or its partial
    layer: str


Shape = Line | Circle | Label | Shading


class Sketch:
    """One tick's shapes, in the team's own axes. The view switches each layer on and off.

    The built-in layers are "paths", "lanes", "potential", "rating" and "options".
    """

    def __init__(self, watched: bool) -> None:
        self.watched = watched  # False when nobody looks: skip work that only draws
        self.shapes: list[Shape] = []

    def line(self, points: Sequence[Vec], colour: str = "", layer: str = "notes") -> None:
        if not all(isinstance(point, tuple) for point in points):
            raise TypeError("draw.line takes a list of points, as in draw.line([start, end])")
        self._add(Line(tuple(points), colour, layer))

    def circle(self, centre: Vec, radius: float, colour: str = "", layer: str = "notes") -> None:
        self._add(Circle(centre, radius, colour, layer))

    def label(self, position: Vec, text: str, colour: str = "", layer: str = "notes") -> None:
        self._add(Label(position, text, colour, layer))

    def shade(self, sample: Sampler, layer: str) -> None:
        self._add(Shading(sample, layer))

    def _add(self, shape: Shape) -> None:
        if self.watched:
            self.shapes.append(shape)
