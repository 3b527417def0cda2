"""The graphs under the field."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from drivers.plain_data import LARGEST
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.graphs import SPAN, Graph
from drivers.views.paint import panel
from drivers.views.panel.column import Column

ROW_HEIGHT, MARGIN = 96, 10
MOST_IN_A_ROW = 4
GAP = 0.25  # seconds without a value, across which no line is drawn


def strip_height(graphs: Sequence[Graph], zoom: float) -> int:
    return round(ceil(len(graphs) / MOST_IN_A_ROW) * ROW_HEIGHT * zoom)


def draw_graphs(
    surface: pygame.Surface, box: pygame.Rect, zoom: float, graphs: Sequence[Graph], now: float
) -> None:
    surface.fill(theme.BACKGROUND, box)
    margin, rows = round(MARGIN * zoom), ceil(len(graphs) / MOST_IN_A_ROW)
    across = ceil(len(graphs) / rows)
    width, height = (box.width - margin) // across, box.height // rows
    for number, graph in enumerate(graphs):
        row, place = divmod(number, across)
        corner = box.left + margin + place * width, box.top + row * height
        card = pygame.Rect(corner, (width - margin, height - margin))
        surface.blit(panel(card.width, card.height, theme.CARD, margin), card)
        _draw(Column(surface, card.inflate(-2 * margin, -margin), zoom, card.top), graph, now)


def _draw(column: Column, graph: Graph, now: float) -> None:
    times, values = np.array(graph.times), np.array(graph.values)
    known = np.isfinite(values) & (values != LARGEST)
    times, values, colour = times[known], values[known], theme.TEAM_ON_TURF[graph.team]
    column.row(4)
    fresh = len(times) and now - times[-1] < GAP
    column.pair(graph.name, f"{values[-1]:.4g}" if fresh else "none", colour)
    if not len(times):
        return
    box, low, high = column.box, float(values.min()), float(values.max())
    area = pygame.Rect(box.left, column.y + column.px(4), box.width - column.px(44), 0)
    area.height = box.bottom - area.top - column.px(4)
    for level, y in ((high, area.top), (low, area.bottom)):
        column.surface.fill(theme.RAISED, (area.left, y, area.width, 1))
        column.write(f"{level:.3g}", 10, theme.DIM, midright=(box.right, y))
    shares = (values / 2 - low / 2) / (high / 2 - low / 2) if high > low else values * 0 + 0.5
    xs = area.right - (now - times) / SPAN * area.width
    points = np.column_stack((xs, area.bottom - shares * area.height))
    for run in np.split(points, np.flatnonzero(np.diff(times) > GAP) + 1):
        for thickening in (0.0, 0.8):
            line = (run - (0, thickening)).tolist()
            pygame.draw.aalines(column.surface, colour, False, [*line, line[-1]])
    if fresh:
        pygame.draw.aacircle(column.surface, colour, points[-1].tolist(), column.px(3))
