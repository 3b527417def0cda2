"""The help that H lays over the field."""

from collections.abc import Sequence

from drivers.gamepad.bindings import Bindings
from drivers.keyboard.controls import GUIDE
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.field.layers import LAYER_KEYS
from drivers.views.field.layout import Layout
from drivers.views.options import ConsoleOptions
from drivers.views.paint import faded, panel, put, text
from drivers.views.referee_actions import NEEDS_CONFIRMING

Row = tuple[str, ...]
ROW_HEIGHT = 27
COLUMN_COLOURS = (theme.TEXT, theme.WARNING, theme.RESTART)


def draw_help(surface: pygame.Surface, layout: Layout, options: ConsoleOptions) -> None:
    referee, rest = _referee_rows(options.gamepad), _other_rows(options)
    height = (max(len(referee), len(rest)) + 2) * ROW_HEIGHT
    zoom = min(layout.zoom * 1.1, layout.size[0] / 1000, layout.size[1] / (height + 20))
    card = panel(round(980 * zoom), round(height * zoom), faded(theme.CARD, 0.97), round(18 * zoom))
    place = put(surface, card, center=(layout.size[0] / 2, layout.size[1] / 2))
    _table(surface, place, zoom, referee, (34, 225, 345))
    _table(surface, place, zoom, rest, (630, 815))


def _referee_rows(pad: Bindings | None) -> list[Row]:
    rows: list[Row] = [("REFEREE", "KEY", "GAMEPAD" if pad else "")]
    for meaning, keys, actions in GUIDE:
        buttons = " / ".join(pad.label(action) for action in actions) if pad else ""
        held = buttons and NEEDS_CONFIRMING.keys() & actions
        rows.append((meaning, keys, f"{buttons}, held" if held else buttons))
    return rows


def _other_rows(options: ConsoleOptions) -> list[Row]:
    rows: list[Row] = [("LAYERS", "KEY")]
    rows += [(name.capitalize(), key.upper()) for key, name in LAYER_KEYS.items()]
    rows.append(("Of one team only", "Tab"))
    if options.can_place:
        rows += [
            ("SIMULATOR", "MOUSE"),
            ("Move ball or robot", "Drag"),
            ("Turn the held robot", "Wheel"),
            ("Put the ball here", "Right click"),
        ]
    if options.gamepad and options.gamepad.driving:
        rows += [("DRIVING", "GAMEPAD"), ("Move / turn", "Left / right stick")]
        for action in ("kick", "dribble", "switch_robot"):
            rows.append((action.replace("_", " ").capitalize(), options.gamepad.label(action)))
    return rows


def _table(
    surface: pygame.Surface,
    card: pygame.Rect,
    zoom: float,
    rows: Sequence[Row],
    tabs: Sequence[int],
) -> None:
    for number, row in enumerate(rows):
        y = card.top + (number + 1.5) * ROW_HEIGHT * zoom
        for words, tab, colour in zip(row, tabs, COLUMN_COLOURS, strict=False):
            size, colour = (12, theme.MUTED) if row[0].isupper() else (15, colour)
            image = text(words, round(size * zoom), colour)
            put(surface, image, midleft=(card.left + tab * zoom, y))
