"""The help that H lays over the window."""

from collections.abc import Sequence

from drivers.gamepad.bindings import Bindings
from drivers.keyboard.controls import GUIDE
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.field.keys import TIME_GUIDE, VIEW_GUIDE
from drivers.views.field.layers import LAYER_KEYS
from drivers.views.messages import Mode
from drivers.views.options import ConsoleOptions
from drivers.views.paint import panel, put, text
from drivers.views.referee_actions import NEEDS_CONFIRMING

Row = tuple[str, ...]
WIDTH, ROW_HEIGHT = 1340, 27
COLUMN_COLOURS = (theme.TEXT, theme.WARNING, theme.RESTART)


def draw_help(surface: pygame.Surface, options: ConsoleOptions, mode: Mode) -> None:
    tables = {
        (34, 225, 345): _referee_rows(options.gamepad),
        (610, 835): _workbench_rows(options, mode),
        (1000, 1165): _other_rows(options),
    }
    height = (max(map(len, tables.values())) + 2) * ROW_HEIGHT
    zoom = min(surface.width / (WIDTH + 60), surface.height / (height + 20))
    card = panel(round(WIDTH * zoom), round(height * zoom), theme.RAISED, round(18 * zoom))
    place = put(surface, card, center=surface.get_rect().center)
    for tabs, rows in tables.items():
        _table(surface, place, zoom, rows, tabs)


def _referee_rows(pad: Bindings | None) -> list[Row]:
    rows: list[Row] = [("REFEREE", "KEY", "GAMEPAD" if pad else "")]
    for meaning, keys, actions in GUIDE:
        buttons = " / ".join(filter(None, map(pad.label, actions))) if pad else ""
        held = buttons and NEEDS_CONFIRMING.keys() & actions
        rows.append((meaning, keys, f"{buttons}, held" if held else buttons))
    return rows


def _workbench_rows(options: ConsoleOptions, mode: Mode) -> list[Row]:
    rows: list[Row] = [] if mode is Mode.LIVE else [("TIME", "KEY"), *TIME_GUIDE]
    rows += [("VIEW", ""), *VIEW_GUIDE]
    if options.can_place:
        rows += [
            ("SIMULATOR", "MOUSE"),
            ("Move ball or robot", "Drag"),
            ("Turn the held robot", "Wheel"),
            ("Put the ball here", "Right click"),
        ]
    return rows


def _other_rows(options: ConsoleOptions) -> list[Row]:
    rows: list[Row] = [("LAYERS", "KEY")]
    rows += [(name.capitalize(), key.upper()) for key, name in LAYER_KEYS.items()]
    rows.append(("Of one team only", "Tab"))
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
