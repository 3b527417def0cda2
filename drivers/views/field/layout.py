"""Where things go on a surface of a given size."""

from typing import NamedTuple

from coach.model.geometry import ZERO, Vec, clamp
from coach.settings.field import Field
from drivers.sdl import pygame
from drivers.views.paint import Point

# Sizes in the code are in pixels of a window this large, and scale with the real one.
REFERENCE = (1200, 800)
HEADER = 104
FOOTER = 42
WALL = 7
EDGE = 12
SMALLEST_ZOOM = 0.62
LARGEST_SCALE = 800  # pixels to the metre, when zoomed in


class Camera(NamedTuple):
    """What part of the field is shown."""

    magnification: float = 1.0
    focus: Vec = ZERO  # the position in the middle of the view


class Layout(NamedTuple):
    size: tuple[int, int]
    field: Field
    zoom: float  # of text and panels
    scale: float  # pixels to the metre
    centre: Point  # of the field
    rows: tuple[int, int]  # the first and the last between header and footer
    camera: Camera = Camera()

    @staticmethod
    def fit(size: tuple[int, int], field: Field, footer: bool = True) -> "Layout":
        zoom = clamp(min(size[0] / REFERENCE[0], size[1] / REFERENCE[1]), SMALLEST_ZOOM, 3.0)
        top, bottom = HEADER * zoom, size[1] - (FOOTER if footer else EDGE) * zoom
        length, width = _extent(field)
        across, down = size[0] - 2 * (EDGE + WALL) * zoom, bottom - top - 2 * WALL * zoom
        scale = max(min(across / length, down / width), 1.0)
        return Layout(
            size,
            field,
            zoom,
            scale,
            (size[0] // 2, (top + bottom) // 2),
            (round(top), round(bottom)),
        )

    @staticmethod
    def height_for(width: int, field: Field) -> int:
        """The height at which a picture without a footer has no room to spare."""
        zoom = max(width / REFERENCE[0], SMALLEST_ZOOM)
        across, down = _extent(field)
        return round(
            (width - 2 * (EDGE + WALL) * zoom) * down / across + (HEADER + EDGE + 2 * WALL) * zoom
        )

    @property
    def viewport(self) -> pygame.Rect:
        """The pixels that show the field."""
        return pygame.Rect(0, self.rows[0], self.size[0], self.rows[1] - self.rows[0])

    def through(self, camera: Camera) -> "Layout":
        """The same window with another part of the field in it."""
        if camera == self.camera:
            return self
        scale = self.scale / self.camera.magnification * camera.magnification
        (x, y), focus = self.viewport.center, camera.focus * scale
        return self._replace(
            scale=scale, centre=(round(x - focus.x), round(y + focus.y)), camera=camera
        )

    def zoomed(self, factor: float, pixel: Point) -> Camera:
        """A camera that is nearer by `factor`, and keeps what is at a pixel there."""
        before, focus = self.camera
        after = max(before * min(factor, max(LARGEST_SCALE / self.scale, 1.0)), 1.0)
        return self._camera(after, self.position(pixel).between(focus, before / after))

    def panned(self, pixels: Point) -> Camera:
        magnification, focus = self.camera
        return self._camera(magnification, focus - Vec(pixels[0], -pixels[1]) / self.scale)

    def _camera(self, magnification: float, focus: Vec) -> Camera:
        """One that cannot lose the field: the further out it is, the nearer to the centre."""
        x, y = (extent / 2 * (1 - 1 / magnification**2) for extent in _extent(self.field))
        return Camera(magnification, Vec(clamp(focus.x, -x, x), clamp(focus.y, -y, y)))

    def px(self, size: float) -> int:
        return max(round(size * self.zoom), 1)

    def point(self, position: Vec) -> Point:
        """The pixel of a position, clamped to the range that SDL can draw."""
        return (
            clamp(self.centre[0] + position[0] * self.scale, -10_000, 10_000),
            clamp(self.centre[1] - position[1] * self.scale, -10_000, 10_000),
        )

    def position(self, point: Point) -> Vec:
        return Vec(point[0] - self.centre[0], self.centre[1] - point[1]) / self.scale

    def area(self, slack: float = 0.0) -> pygame.Rect:
        """The pixels within the lines, moved outwards by `slack` metres."""
        x = round((self.field.half_length + slack) * self.scale)
        y = round((self.field.half_width + slack) * self.scale)
        return pygame.Rect(self.centre[0] - x, self.centre[1] - y, 2 * x, 2 * y)

    def robot_radius(self, metres: float) -> int:
        """True to scale, unless the id would then be too small to read."""
        return round(max(metres * self.scale, 10 * self.zoom, 7))

    def ball_radius(self, metres: float) -> float:
        return max(metres * self.scale, 4.2 * self.zoom, 3)


def _extent(field: Field) -> Point:
    return field.length + 2 * max(field.behind_goals, field.goal_depth), 2 * field.wall_y
