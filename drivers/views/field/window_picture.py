"""All that the window shows: the field, the side panel, the graphs and the time bar."""

from coach.model.geometry import clamp
from coach.snapshot import Snapshot
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.field.help import draw_help
from drivers.views.field.layout import FOOTER, Layout
from drivers.views.field.renderer import FieldRenderer
from drivers.views.messages import Frame
from drivers.views.options import ConsoleOptions
from drivers.views.paint import panel, put, text, wrapped
from drivers.views.panel import side_panel, time_bar
from drivers.views.panel.controls import Control
from drivers.views.panel.graph_strip import draw_graphs, strip_height
from drivers.views.panel.side_panel import SidePanel

WINDOW_SIZE = (1440, 900)
NARROWEST = 760  # pixels of a window that has room for the side panel


class WindowPicture:
    def __init__(self, options: ConsoleOptions) -> None:
        self.field, self.panel, self.has_panel = FieldRenderer(), SidePanel(), True
        self.controls: list[Control] = []  # of the last picture
        self._options = options

    def draw(self, surface: pygame.Surface, frame: Frame, snapshot: Snapshot) -> None:
        room, bench, controls = surface.get_rect(), frame.bench, list[Control]()
        zoom = clamp(min(room.width / WINDOW_SIZE[0], room.height / WINDOW_SIZE[1]), 0.8, 3.0)
        if bench.playback:
            box = _cut_from_foot(room, round(time_bar.HEIGHT * zoom))
            controls += time_bar.draw_time_bar(surface, box, zoom, bench, bench.playback)
        if self.has_panel and room.width >= NARROWEST:
            room.width -= round(side_panel.WIDTH * zoom)
            box = pygame.Rect(room.right, 0, surface.width - room.right, room.height)
            controls += self.panel.draw(surface, box, zoom, (snapshot, bench, frame.chosen))
        else:
            self.panel.box = pygame.Rect()
        if bench.graphs:
            box = _cut_from_foot(room, min(strip_height(bench.graphs, zoom), room.height // 3))
            draw_graphs(surface, box, zoom, bench.graphs, snapshot.scene.time)
        hint = "  ·  ".join(filter(None, (frame.gamepad[:30], "H for help")))
        layout = self.field.draw(surface.subsurface(room), snapshot, hint, frame.chosen)
        if frame.prompt or bench.news:
            _draw_news(surface, layout, frame.prompt or bench.news)
        if frame.help:
            draw_help(surface, self._options, bench.mode)
        self.controls = controls


def _cut_from_foot(room: pygame.Rect, height: int) -> pygame.Rect:
    room.height -= height
    return pygame.Rect(room.left, room.bottom, room.width, height)


def _draw_news(surface: pygame.Surface, layout: Layout, news: str) -> None:
    px, size = layout.px, max(layout.px(17), 11)
    lines = [text(line, size, theme.BACKGROUND) for line in wrapped(news, size, px(860))]
    leading = round(size * 1.35)
    width, height = max(line.width for line in lines) + px(36), leading * len(lines) + px(16)
    foot = layout.size[0] / 2, layout.size[1] - px(FOOTER + 20)
    place = put(surface, panel(width, height, theme.WARNING, px(16)), midbottom=foot)
    for row, line in enumerate(lines):
        put(surface, line, center=(place.centerx, place.top + px(8) + leading * (row + 0.5)))
