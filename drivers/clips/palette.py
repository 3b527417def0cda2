"""A GIF's colours."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

COLOURS = 255  # the last one is left to mark what has not changed


class Palette:
    """Pillow's own mapping drops two bits of each channel, which draws rings on the turf."""

    def __init__(self, samples: Sequence[Image.Image]) -> None:
        pixels = np.concatenate([np.asarray(sample).reshape(-1, 3) for sample in samples])
        codes, counts = np.unique(_codes(pixels), return_counts=True)
        # By the root of their counts, so that the turf leaves some colours for the ball.
        weighted = np.repeat(_channels(codes), np.sqrt(counts).astype(int), axis=0)
        reduced = Image.fromarray(weighted[None]).quantize(COLOURS, kmeans=2)
        self._colours = np.array(reduced.getpalette(), np.float32).reshape(-1, 3)[:COLOURS]
        self._nearest = np.full(1 << 24, COLOURS, np.uint8)  # filled in as colours turn up

    def applied(self, picture: Image.Image) -> Image.Image:
        codes = _codes(np.asarray(picture))
        new = np.unique(codes[self._nearest[codes] == COLOURS])
        distance = (self._colours**2).sum(axis=1) - _channels(new) @ (2 * self._colours.T)
        self._nearest[new] = distance.argmin(axis=1)
        indexed = Image.fromarray(self._nearest[codes])
        indexed.putpalette(self._colours.astype(np.uint8).tobytes())
        return indexed


def _codes(pixels: NDArray[np.uint8]) -> NDArray[np.int32]:
    wide = pixels.astype(np.int32)
    return wide[..., 0] << 16 | wide[..., 1] << 8 | wide[..., 2]


def _channels(codes: NDArray[np.int32]) -> NDArray[np.uint8]:
    return np.stack([codes >> 16, codes >> 8, codes], axis=-1).astype(np.uint8)
