"""What strategies draw: lines, circles, labels and shadings."""

from collections.abc import Sequence, Set
from functools import lru_cache
from math import isfinite

import numpy as np

from coach.model.drawing import Circle, Label, Line, Shading
from coach.model.geometry import Vec
from coach.model.mirror import mirror_point
from coach.snapshot import Snapshot, TeamReport
from coach.teams import Side, Team
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.field.layout import Layout
from drivers.views.field.pitch import draw_lines
from drivers.views.paint import Colour, Point, faded, mixed, pill, put, stroke

COLUMNS = 96
RESAMPLE_SECONDS = 0.2
LINGER_SECONDS = 1.0
LARGEST_RADIUS = 4000  # pixels
# From low values to high: red, green, blue and opacity.
RAMP = np.array(
    [
        (16, 12, 64, 215),
        (96, 30, 130, 205),
        (200, 62, 112, 195),
        (252, 150, 84, 200),
        (252, 246, 176, 215),
    ]
)


def draw_shapes(
    surface: pygame.Surface, layout: Layout, snapshot: Snapshot, team: TeamReport, layers: Set[str]
) -> None:
    side = snapshot.game.side_of(team.team)
    clearance = layout.robot_radius(snapshot.robot_radius) + layout.px(12)
    robots = [Vec(*layout.point(robot.position)) for robot in snapshot.scene.robots]

    def point(position: Vec) -> Point:
        return layout.point(mirror_point(Vec(*position), side))

    for shape in team.shapes:
        if shape.layer not in layers or isinstance(shape, Shading):
            continue
        colour = _colour(shape.colour, team.team)
        soft = mixed(colour, theme.TURF, 0.25)
        match shape:
            case Line(points) if all(_finite(*at) for at in points):
                stroke(surface, soft, [point(at) for at in points], layout.px(2))
            case Circle(centre, radius) if _finite(*centre, radius):
                pixels = min(max(radius * layout.scale, 2), LARGEST_RADIUS)
                pygame.draw.aacircle(surface, soft, point(centre), pixels, layout.px(2))
            case Label(position, words) if _finite(*position):
                size = max(layout.px(11), 9)
                tag = pill(str(words)[:80], size, colour, faded(theme.BACKGROUND, 0.8))
                at = Vec(*point(position))
                tops = [over.y - clearance for over in robots if at.distance(over) < clearance]
                put(surface, tag, center=(at.x, min(tops, default=at.y)))  # not under a robot


class Shader:
    """Tints the pitch with one shading, sampled a few times a second."""

    def __init__(self) -> None:
        self.caption = ""  # whose shading is shown, or why it is not
        self._source: tuple[pygame.Surface, Team, str] | None = None
        self._sampled_at = 0.0
        self._picture = pygame.Surface((0, 0))

    def over(
        self,
        pitch: pygame.Surface,
        layout: Layout,
        snapshot: Snapshot,
        teams: Sequence[TeamReport],
        layers: Set[str],
    ) -> pygame.Surface:
        """The pitch tinted with the first shading that is switched on."""
        now = snapshot.scene.time
        offered = {
            (pitch, team.team, shape.layer): shape
            for team in teams
            for shape in team.shapes
            if isinstance(shape, Shading) and shape.layer in layers
        }
        source, age = self._source, abs(now - self._sampled_at)
        wanted = source in {(pitch, team.team, layer) for team in teams for layer in layers}
        # A strategy may skip its shading on some ticks, which must not make the picture flicker.
        if wanted and age < (RESAMPLE_SECONDS if source in offered else LINGER_SECONDS):
            return self._picture
        if not offered:
            self.caption, self._source = "", None
            return pitch
        if source is None or source not in offered:
            source = next(iter(offered))
        self._source, self._sampled_at = source, now
        self._shade(pitch, layout, offered[source], snapshot, source[1])
        return self._picture

    def _shade(
        self, pitch: pygame.Surface, layout: Layout, shape: Shading, snapshot: Snapshot, team: Team
    ) -> None:
        self.caption = f"{shape.layer} of {snapshot.names.of(team)}"
        self._picture = pitch.copy()
        if not (area := layout.area().clip(pitch.get_rect())):
            return
        try:
            tint = _sampled(shape, layout, area, snapshot.game.side_of(team))
        except Exception as error:  # the sampler is a user's code, and only a picture is at stake
            self.caption += f" cannot be drawn: {error}"
            return
        self._picture.blit(pygame.transform.smoothscale(tint, area.size), area)
        draw_lines(self._picture, layout)


def _sampled(shape: Shading, layout: Layout, area: pygame.Rect, side: Side) -> pygame.Surface:
    rows = min(max(round(COLUMNS * area.height / area.width), 2), 2 * COLUMNS)
    first, last = (
        mirror_point(layout.position(at), side) for at in (area.topleft, area.bottomright)
    )
    x, y = np.meshgrid(np.linspace(first.x, last.x, COLUMNS), np.linspace(first.y, last.y, rows))
    values = np.asarray(shape.sample(x.ravel(), y.ravel()), dtype=float).reshape(x.shape)
    known = np.isfinite(values)
    # Percentiles, so that one spike does not flatten the rest.
    low, high = np.percentile(values[known], (1, 99)) if known.any() else (0.0, 0.0)
    level = (np.where(known, values, low) - low) / (high - low or 1.0)
    stops = np.linspace(0, 1, len(RAMP))
    pixels = np.stack([np.interp(level, stops, channel) for channel in RAMP.T], axis=-1)
    pixels[~known, 3] = 0
    return pygame.image.frombytes(pixels.astype(np.uint8).tobytes(), (COLUMNS, rows), "RGBA")


def _finite(*numbers: float) -> bool:
    return isfinite(sum(numbers))


@lru_cache(maxsize=256)
def _colour(name: str, team: Team) -> Colour:
    try:
        red, green, blue, _ = pygame.Color(name)
    except ValueError:
        return theme.TEAM_ON_TURF[team]
    return (red, green, blue)
