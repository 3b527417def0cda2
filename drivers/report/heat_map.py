"""Counts positions on a grid over the field, and draws them as a small picture."""

from base64 import b64encode
from collections.abc import Iterable
from io import BytesIO

import numpy as np

from coach.model.geometry import Vec
from coach.settings.field import Field
from drivers.sdl import pygame

COLUMNS = 72
BLUR = 1.6  # cells
# From rare to common: red, green, blue and opacity.
RAMPS = {
    "blue": ((30, 80, 220, 0), (40, 110, 255, 150), (90, 180, 255, 220), (230, 248, 255, 250)),
    "yellow": ((200, 130, 0, 0), (230, 165, 10, 140), (255, 211, 46, 220), (255, 252, 220, 250)),
    "ball": ((200, 40, 60, 0), (230, 70, 50, 150), (255, 140, 40, 220), (255, 240, 210, 250)),
}


class HeatMap:
    def __init__(self, field: Field) -> None:
        self._field = field
        self.counts = np.zeros((max(round(COLUMNS * field.width / field.length), 1), COLUMNS))

    def add(self, position: Vec) -> None:
        column, row = position.x / self._field.length + 0.5, 0.5 - position.y / self._field.width
        if 0 <= column < 1 and 0 <= row < 1:
            self.counts[int(row * len(self.counts)), int(column * COLUMNS)] += 1


def picture(maps: Iterable[HeatMap], ramp: str) -> str:
    """The sum of some maps as a PNG's data URL, or "" if they are empty."""
    counts = sum((heat.counts for heat in maps), np.zeros((1, 1)))
    if not counts.any():
        return ""
    rows, columns = counts.shape
    blurred = _blur(rows) @ counts @ _blur(columns).T
    # By the root and a percentile, or the keeper's spot would outshine all else.
    level = np.sqrt(blurred / max(np.percentile(blurred, 99), blurred.max() / 8))
    stops = np.linspace(0.1, 1.1, len(RAMPS[ramp]))
    pixels = np.stack([np.interp(level, stops, tint) for tint in np.array(RAMPS[ramp]).T], axis=-1)
    image = pygame.image.frombytes(pixels.astype(np.uint8).tobytes(), (columns, rows), "RGBA")
    pygame.image.save(image, data := BytesIO(), "png")
    return f"data:image/png;base64,{b64encode(data.getvalue()).decode()}"


def _blur(cells: int) -> np.ndarray:
    weights = np.exp(-((np.subtract.outer(range(cells), range(cells)) / BLUR) ** 2) / 2)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
