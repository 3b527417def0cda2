"""The static background: turf, lines, walls and goals."""

from functools import lru_cache

import numpy as np

from coach.teams import Side, Team
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.field.layout import WALL, Layout
from drivers.views.paint import Colour, Point, mixed, panel, smooth

STRIPES = 12
LINE_WIDTH = 0.01


@lru_cache(maxsize=2)
def pitch(layout: Layout, blue_side: Side) -> pygame.Surface:
    surface = pygame.Surface(layout.size)
    surface.fill(theme.BACKGROUND)
    carpet = layout.area(layout.field.margin)
    carpet.inflate_ip(layout.area(layout.field.behind_goals).width - carpet.width, 0)
    wall = layout.px(WALL)
    frame = carpet.inflate(2 * wall, 2 * wall)
    frame = frame.clip(surface.get_rect().inflate(4 * wall, 4 * wall))
    surface.blit(panel.__wrapped__(frame.width, frame.height, theme.WALL, wall + 2), frame)
    if shown := carpet.clip(surface.get_rect()):  # zoomed in, the whole would be huge
        surface.blit(_turf(carpet, layout.area(), shown), shown)
    draw_lines(surface, layout)
    _corners(surface, layout, carpet)
    for team, side in ((Team.BLUE, blue_side), (Team.YELLOW, blue_side.other)):
        _goal(surface, layout, team, side)
    return surface


def _turf(carpet: pygame.Rect, lines: pygame.Rect, shown: pygame.Rect) -> pygame.Surface:
    turf = pygame.Surface(shown.size)
    turf.fill(theme.RUN_OFF)
    inside = lines.move(-shown.x, -shown.y)
    for stripe in range(STRIPES):
        start = inside.width * stripe // STRIPES
        colour = theme.TURF_STRIPE if stripe % 2 else theme.TURF
        band = inside.x + start, inside.y, inside.width - start, inside.height
        turf.fill(colour, turf.get_rect().clip(band))
    # Floodlight: brightest in the middle, with the walls' shadow along the edge.
    lights = []
    skipped = shown.x - carpet.x, shown.y - carpet.y
    for pixels, first, count in zip(carpet.size, skipped, shown.size, strict=True):
        offset = np.abs(np.linspace(-1, 1, pixels, dtype=np.float32))[first : first + count]
        from_wall = (1 - offset) * pixels / 2
        lights.append((1.03 - 0.13 * offset**2) * (1 - 0.28 * np.exp(-from_wall / 7)))
    lit = pygame.surfarray.array3d(turf) * np.outer(*lights)[:, :, None]
    pygame.surfarray.blit_array(turf, lit.astype(np.uint8))
    return turf


def draw_lines(surface: pygame.Surface, layout: Layout) -> None:
    field, lines = layout.field, layout.area()
    width = max(round(LINE_WIDTH * layout.scale), layout.px(2))
    half = width // 2
    if not field.walled:
        pygame.draw.rect(surface, theme.LINES, lines.inflate(2 * half, 2 * half), width)
    pygame.draw.rect(surface, theme.LINES, (lines.centerx - half, lines.top, width, lines.height))
    if field.centre_radius:
        radius = field.centre_radius * layout.scale + half
        pygame.draw.aacircle(surface, theme.LINES, lines.center, radius, width)
    pygame.draw.aacircle(surface, theme.LINES, lines.center, width * 1.6)
    if field.area_depth:
        size = (field.area_depth * layout.scale + width, field.area_width * layout.scale + width)
        for end in ("midleft", "midright"):
            area = pygame.Rect((0, 0), size)
            setattr(area, end, getattr(lines.inflate(2 * half, 0), end))
            surface.fill((8, 11, 8), area.clip(surface.get_rect()), pygame.BLEND_RGB_ADD)
            pygame.draw.rect(surface, theme.LINES, area, width)


def _corners(surface: pygame.Surface, layout: Layout, carpet: pygame.Rect) -> None:
    cut = round(layout.field.corner_cut * layout.scale)
    if not cut:
        return

    def draw(large: pygame.Surface, zoom: int) -> None:
        pygame.draw.polygon(large, theme.WALL, [(0, 0), (cut * zoom, 0), (0, cut * zoom)])

    wedge = smooth((cut, cut), theme.WALL, draw)
    for right in (False, True):
        for low in (False, True):
            x = carpet.right - cut if right else carpet.left
            y = carpet.bottom - cut if low else carpet.top
            surface.blit(pygame.transform.flip(wedge, right, low), (x, y))


def _goal(surface: pygame.Surface, layout: Layout, defender: Team, side: Side) -> None:
    post = max(round(0.018 * layout.scale), layout.px(4))
    depth = round(layout.field.goal_depth * layout.scale) + post
    width = round(layout.field.goal_width * layout.scale) + 2 * post
    lines, goal = layout.area(), _net(depth, width, post, layout.px(9), theme.TEAM[defender])
    x = lines.left - depth if side is Side.LEFT else lines.right
    flipped = pygame.transform.flip(goal, side is Side.RIGHT, False)
    surface.blit(flipped, (x, lines.centery - width // 2))


@lru_cache(maxsize=4)
def _net(depth: int, width: int, post: int, mesh: int, colour: Colour) -> pygame.Surface:
    """A net in a frame of its defender's colour, for the left end."""

    def draw(large: pygame.Surface, zoom: int) -> None:
        whole, bar = large.get_rect(), post * zoom
        pygame.draw.rect(large, colour, whole, 0, bar // 2, 2 * bar, -1, 2 * bar)
        net = pygame.Rect(bar, bar, whole.width - bar, whole.height - 2 * bar)
        large.set_clip(net)
        large.fill(mixed(theme.NET, colour, 0.1))
        for start in range(-net.width, whole.height + net.width, mesh * zoom):
            for slope in (-1, 1):
                end: Point = (whole.width, start + slope * whole.width)
                pygame.draw.line(large, mixed(theme.NET, theme.LINES, 0.3), (0, start), end, zoom)

    return smooth((depth, width), colour, draw)
