"""The strip at the foot of the window: buttons, a bar with the goals marked, and the clock."""

from drivers.sdl import pygame
from drivers.views import wording
from drivers.views.field import theme
from drivers.views.messages import Bench, Mode, Playback
from drivers.views.paint import Colour, panel, pill, put, smooth
from drivers.views.panel.column import Column
from drivers.views.panel.controls import Control
from drivers.views.requests import Press, Seek

HEIGHT, MARGIN, BUTTON = 62, 14, 30
FASTEST_SHOWN = 100
KEYS = {
    Mode.SIMULATED: "K pause  ·  J back 5 s  ·  Comma, Period one tick  ·  Up, Down speed  ·  "
    "I what if  ·  X save a test",
    Mode.RECORDED: "Space pause  ·  Left, Right 5 s  ·  Comma, Period one tick  ·  "
    "PgUp, PgDn goals  ·  I what if  ·  X save a test",
}

# Each icon is a few polygons on a square of 16.
_Icon = tuple[tuple[tuple[int, int], ...], ...]
_PLAY: _Icon = (((3, 0), (16, 8), (3, 16)),)
_PAUSE: _Icon = (((2, 0), (7, 0), (7, 16), (2, 16)), ((10, 0), (15, 0), (15, 16), (10, 16)))
_STEP_ON: _Icon = (((2, 3), (10, 8), (2, 13)), ((11, 3), (13, 3), (13, 13), (11, 13)))
_STEP_BACK: _Icon = tuple(tuple((16 - x, y) for x, y in shape) for shape in _STEP_ON)


def draw_time_bar(
    surface: pygame.Surface, box: pygame.Rect, zoom: float, bench: Bench, playback: Playback
) -> list[Control]:
    surface.fill(theme.CARD, box)
    column = Column(surface, box.inflate(-2 * round(MARGIN * zoom), 0), zoom, box.top)
    column.row(6)
    row, below, px = column.row(BUTTON), column.row(20), column.px
    icons = (_STEP_BACK, _PLAY if playback.paused else _PAUSE, _STEP_ON)
    for number, press in enumerate((Press.STEP_BACK, Press.PAUSE, Press.STEP_ON)):
        button = pygame.Rect(row.left + number * row.height, row.top, row.height, row.height)
        put(surface, _icon(icons[number], px(16)), center=button.center)
        column.controls.append(Control.button(button, press))
    left, right = row.left + 3 * row.height + px(18), row.right - px(250)
    accent = theme.WHAT_IF if bench.mode is Mode.WHAT_IF else theme.GO
    _draw_bar(
        column, pygame.Rect(left, row.top, max(right - left, 10), row.height), playback, accent
    )

    column.write(
        _reading(bench, playback), 14, theme.TEXT, midright=(row.right - px(112), row.centery)
    )
    speed = "max" if playback.speed > FASTEST_SHOWN else f"{playback.speed:g}x"
    column.write(speed, 13, theme.TEXT, center=(row.right - px(48), row.centery))
    for sign, press, x in (("-", Press.SLOWER, 84), ("+", Press.FASTER, 12)):
        image = pill(sign, px(13), theme.TEXT, theme.RAISED)
        place = put(surface, image, center=(row.right - px(x), row.centery))
        column.controls.append(Control.button(place.inflate(px(8), px(8)), press))

    state = pill(_state(bench, playback), max(px(10), 8), theme.BACKGROUND, accent)
    put(surface, state, center=(row.left + 1.5 * row.height, below.centery))
    if bench.mode is Mode.WHAT_IF:
        words = f"{bench.title}  ·  Escape goes back"
        column.write(words, 12, accent, row.right - left, midleft=(left, below.centery))
    else:
        title = column.write(bench.title, 11, theme.MUTED, px(240), midright=below.midright)
        room = title.left - left - px(12)
        column.write(KEYS[bench.mode], 11, theme.MUTED, room, midleft=(left, below.centery))
    return column.controls


def _draw_bar(column: Column, box: pygame.Rect, playback: Playback, colour: Colour) -> None:
    start, length = playback.start, playback.end - playback.start

    def share(position: float) -> float:
        return min(max((position - start) / length, 0.0), 1.0) if length > 0 else 1.0

    played = share(playback.position)
    column.bar(box.inflate(0, column.px(6) - box.height), played, colour)
    for position, team in playback.goals:
        mark = panel(column.px(5), column.px(20), theme.TEAM[team], 2)
        put(column.surface, mark, center=(box.left + box.width * share(position), box.centery))
    knob = box.left + box.width * played, box.centery
    pygame.draw.aacircle(column.surface, theme.TEXT, knob, column.px(7))
    column.controls.append(Control(box, lambda along: Seek(start + along * length), slides=True))


def _reading(bench: Bench, playback: Playback) -> str:
    if bench.mode is Mode.RECORDED:
        length = wording.timestamp(playback.end)[:-3] + "…" * playback.reading
        return f"{wording.timestamp(playback.position)} / {length}"
    if playback.at_present:
        return wording.timestamp(playback.position)
    return f"{playback.end - playback.position:.2f} s ago"


def _state(bench: Bench, playback: Playback) -> str:
    if bench.mode is Mode.WHAT_IF:
        return "WHAT IF"
    return "PAUSED" if playback.paused else "LIVE" if playback.at_present else "REPLAY"


def _icon(shapes: _Icon, size: int) -> pygame.Surface:
    def draw(large: pygame.Surface, zoom: int) -> None:
        for shape in shapes:
            corners = [(x * size * zoom / 16, y * size * zoom / 16) for x, y in shape]
            pygame.draw.polygon(large, theme.TEXT, corners)

    return smooth((size, size), theme.TEXT, draw)
