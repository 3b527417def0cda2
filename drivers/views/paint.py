"""Text, panels and smooth strokes on any surface. What is costly to make is cached."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib import resources
from itertools import pairwise
from math import ceil

from drivers.sdl import pygame
from drivers.terminal_text import printable

Colour = tuple[int, int, int] | tuple[int, int, int, int]
Point = tuple[float, float]

OVERSAMPLING = 4
TEXT_OVERSAMPLING = 3  # SDL spaces letters by whole pixels, which is uneven in small sizes
HEADROOM = 0.14  # above the letters, so that capitals sit in the middle of their image
LONGEST_TEXT = 300


@lru_cache(maxsize=64)
def font(size: int) -> pygame.Font:
    """The font that comes with pygame, so that every machine shows the same picture."""
    pygame.font.init()
    path = resources.files("pygame") / pygame.font.get_default_font()
    return pygame.Font(str(path), max(size, 6))


def text_width(words: str, size: int) -> int:
    return ceil(font(size * TEXT_OVERSAMPLING).size(printable(words))[0] / TEXT_OVERSAMPLING)


@lru_cache(maxsize=1024)
def text(words: str, size: int, colour: Colour, room: int | None = None) -> pygame.Surface:
    """One line of text, cut short with an ellipsis if it is wider than `room`."""
    kept = shown = printable(words[:LONGEST_TEXT])
    while room is not None and kept and text_width(shown, size) > room:
        kept = kept[:-1]
        shown = kept.rstrip() + "…"
    if not text_width(shown, size):  # SDL refuses text of no width, such as a lone accent
        shown = " "
    letters = font(size * TEXT_OVERSAMPLING).render(shown, True, colour)
    headroom = round(size * TEXT_OVERSAMPLING * HEADROOM)
    large = pygame.Surface((letters.width, letters.height + headroom), pygame.SRCALPHA)
    large.fill(faded(colour, 0))
    large.blit(letters, (0, headroom))
    return pygame.transform.smoothscale_by(large, 1 / TEXT_OVERSAMPLING)


@lru_cache(maxsize=256)
def wrapped(words: str, size: int, room: int) -> tuple[str, ...]:
    """The lines of a text that is no wider than `room`, unless a word is."""
    lines = [""]
    for word in words[: 2 * LONGEST_TEXT].split():
        if lines[-1] and text_width(f"{lines[-1]} {word}", size) > room:
            lines.append(word)
        else:
            lines[-1] = f"{lines[-1]} {word}".lstrip()
    return tuple(lines)


def put(surface: pygame.Surface, image: pygame.Surface, **anchor: Point) -> pygame.Rect:
    """Draw an image by one of a Rect's points, as in `put(surface, image, midleft=(x, y))`."""
    place = image.get_rect(**{name: (round(x), round(y)) for name, (x, y) in anchor.items()})
    surface.blit(image, place)
    return place


def smooth(
    size: Point, edge: Colour, draw: Callable[[pygame.Surface, int], object]
) -> pygame.Surface:
    """An anti-aliased image: `draw(surface, zoom)` paints it enlarged. Its rim fades to `edge`."""
    width, height = max(ceil(size[0]), 1), max(ceil(size[1]), 1)
    large = pygame.Surface((width * OVERSAMPLING, height * OVERSAMPLING), pygame.SRCALPHA)
    large.fill(faded(edge, 0))
    draw(large, OVERSAMPLING)
    return pygame.transform.smoothscale(large, (width, height))


@lru_cache(maxsize=128)
def disc(diameter: int, colour: Colour, full: bool = True) -> pygame.Surface:
    """Unless it is `full`, only its outline."""

    def draw(large: pygame.Surface, zoom: int) -> None:
        pygame.draw.ellipse(large, colour, large.get_rect(), 0 if full else zoom * 3 // 2)

    return smooth((diameter, diameter), colour, draw)


@lru_cache(maxsize=256)
def panel(width: int, height: int, colour: Colour, radius: int) -> pygame.Surface:
    """A rectangle with round corners."""
    radius = max(min(radius, width // 2, height // 2), 0)
    image = pygame.Surface((max(width, 1), max(height, 1)), pygame.SRCALPHA)
    image.fill(colour)
    rounded = disc(2 * radius, colour)
    for right in (0, 1):
        for low in (0, 1):
            corner = (right * (width - radius), low * (height - radius), radius, radius)
            image.fill((0, 0, 0, 0), corner)
            image.blit(rounded, corner, (right * radius, low * radius, radius, radius))
    return image


@lru_cache(maxsize=512)
def pill(words: str, size: int, foreground: Colour, background: Colour) -> pygame.Surface:
    """A short text on a rounded patch."""
    letters = text(words, size, foreground)
    height = round(size * 1.6)
    image = panel(letters.get_width() + height * 3 // 4, height, background, height // 2).copy()
    put(image, letters, center=image.get_rect().center)
    return image


@lru_cache(maxsize=64)
def glow(radius: int, colour: Colour, blur: int) -> pygame.Surface:
    """A disc with a soft edge: a shadow or a halo."""
    reach = radius + 2 * blur
    image = pygame.Surface((2 * reach, 2 * reach), pygame.SRCALPHA)
    image.fill(faded(colour, 0))
    pygame.draw.circle(image, colour, (reach, reach), radius)
    return pygame.transform.gaussian_blur(image, max(blur, 1))


def stroke(surface: pygame.Surface, colour: Colour, points: Sequence[Point], width: int) -> None:
    """An anti-aliased line through the points."""
    for start, end in pairwise(points):
        pygame.draw.aaline(surface, colour, start, end, width)


def faded(colour: Colour, opacity: float) -> Colour:
    return (colour[0], colour[1], colour[2], round(255 * opacity))


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    """The opaque colour that lies `share` of the way from the first to the second."""
    red, green, blue, _ = pygame.Color(first).lerp(second, share)
    return (red, green, blue)
