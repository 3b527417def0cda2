"""What a strategy shows of its thinking: shapes on the field, reasons, options and graphs."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.model.geometry import Vec

Sampler = Callable[[NDArray[np.float64], NDArray[np.float64]], NDArray[np.float64]]
MOST_SHAPES = 2000  # of one team in one tick, that a window shows or a recording keeps
MOST_PLOTS = 8  # of one team
MOST_NOTES = 16  # reasons, options or restraints of one robot in one tick
LONGEST_NOTE = 200  # characters
_NOTICEABLE = 0.02  # m/s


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


class Option(NamedTuple):
    """Something that a robot could have done, and how good it looked."""

    label: str
    rating: float
    point: Vec | None = None  # in the team's own axes
    chosen: bool = False


class Thoughts(NamedTuple):
    """Why one robot does what it does in one tick."""

    reasons: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    restraints: tuple[str, ...] = ()  # the rules and limits that changed its intent


NO_THOUGHTS = Thoughts()


class Plot(NamedTuple):
    name: str
    value: float


class Sketch:
    """What a team shows of one tick, in its own axes. It keeps nothing while nobody watches.

    The built-in layers are "paths", "lanes", "potential", "rating" and "options".
    """

    def __init__(self, watched: bool) -> None:
        self.watched = watched  # False when nobody looks: skip work that only draws
        self.clear()

    def clear(self) -> None:
        self.shapes: list[Shape] = []
        self.thoughts: dict[int, Thoughts] = {}  # by robot id
        self.plots: dict[str, float] = {}
        self._waiting: list[tuple[Callable[..., object], tuple[object, ...]]] = []

    def later(self, draw: Callable[..., object], *arguments: object) -> None:
        """Put off drawing that takes time until `finish`, when the commands have left."""
        if self.watched:
            self._waiting.append((draw, arguments))

    def finish(self) -> None:
        while self._waiting:  # in order, and what they put off in turn comes next
            draw, arguments = self._waiting.pop(0)
            rest, self._waiting = self._waiting, []
            draw(*arguments)
            self._waiting += rest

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

    def plot(self, name: str, value: float) -> None:
        """Add this tick's value to a graph."""
        if self.watched and (len(self.plots) < MOST_PLOTS or name in self.plots):
            self.plots[_short(name)] = float(value)

    def explain(self, robot_id: int, reason: str) -> None:
        """Say why one of our robots has its role, for whoever clicks on it."""
        if self.watched:
            self._note(robot_id, "reasons", _short(reason))

    def option(
        self,
        robot_id: int,
        label: str,
        rating: float,
        point: Vec | None = None,
        chosen: bool = False,
    ) -> None:
        """List something that a robot weighed. A higher rating is better."""
        if self.watched:
            at = None if point is None else Vec(*map(float, point))
            self._note(robot_id, "options", Option(_short(label), float(rating), at, bool(chosen)))

    def overruled(self, robot_id: int, rule: str) -> None:
        """Name a rule or limit that has changed a robot's intent."""
        self.later(self._note, robot_id, "restraints", rule)

    def restrained(self, robot_id: int, rule: str, before: Vec, after: Vec) -> Vec:
        """Gives back the velocity `after` a rule or limit, which it names if that changed it."""
        if self.watched and after is not before:
            self.later(self._compare, robot_id, rule, before, after)
        return after

    def _compare(self, robot_id: int, rule: str, before: Vec, after: Vec) -> None:
        if (change := before.distance(after)) > _NOTICEABLE:
            self._note(robot_id, "restraints", f"{rule}: changed by {change:.2f} m/s")

    def _note(self, robot_id: int, kind: str, note: str | Option) -> None:
        thoughts = self.thoughts.get(robot_id, NO_THOUGHTS)
        if len(notes := getattr(thoughts, kind)) < MOST_NOTES:
            more: dict[str, Any] = {kind: (*notes, note)}
            self.thoughts[robot_id] = thoughts._replace(**more)

    def _add(self, shape: Shape) -> None:
        if self.watched:
            self.shapes.append(shape)


def _short(text: object) -> str:
    return str(text)[:LONGEST_NOTE]
