"""One picture of a match."""

from coach.drones.battle import Battle
from coach.drones.grid import STEP, Action, Heading, all_cells
from coach.drones.knowledge import Mark
from coach.drones.maps import POWER, Tile
from drivers.drones.view.board import Board, arrow
from drivers.sdl import pygame
from drivers.views import paint
from drivers.views.paint import Colour

PAPER, CARD, INK, DIM = (16, 19, 26), (30, 35, 46), (232, 236, 244), (140, 150, 168)
GOLD, RING, ENERGY = (255, 205, 50), (225, 228, 235), (80, 225, 130)
SEATS = ((70, 190, 255), (255, 130, 60), (255, 120, 210), (190, 235, 70), (255, 255, 255))
MARKS: dict[Mark, Colour] = {
    Mark.UNKNOWN: (23, 27, 36),
    Mark.UNVISITED: (36, 96, 92),
    Mark.SUSPECT: (150, 105, 30),
    Mark.FREE: (44, 52, 68),
    Mark.WALL: (112, 122, 142),
    Mark.PIT: (215, 55, 65),
    Mark.TELEPORTER: (150, 95, 240),
}
GROUND = {None: Mark.WALL, Tile.PIT: Mark.PIT, Tile.TELEPORTER: Mark.TELEPORTER}
ITEMS = {Tile.COIN: GOLD, Tile.RING: RING, **dict.fromkeys(POWER, ENERGY)}
KEYS = "Tab: next bot     Space: pause     Right: one tick     Up, Down: speed     Esc: leave"
MARGIN, ROW, CARD_HEIGHT = 16, 28, 66


def draw(surface: pygame.Surface, battle: Battle, seat: int, caption: str) -> None:
    surface.fill(PAPER)
    width, height = surface.get_size()
    paint.put(surface, paint.text(caption, 18, INK), topleft=(MARGIN, MARGIN))
    top = _cards(surface, battle, seat, MARGIN + ROW + 4) + ROW
    half, terrain = (width - 3 * MARGIN) // 2, battle.arena.map
    titles = ("The true map", f"What {battle.names[seat]} knows")
    for side, (title, fill) in enumerate(zip(titles, (_truth, _belief), strict=True)):
        room = pygame.Rect(MARGIN + side * (half + MARGIN), top, half, height - top - 2 * ROW - 8)
        board = Board(surface, room, terrain.width, terrain.height)
        paint.put(surface, paint.text(title, 14, DIM, half), bottomleft=(board.rect.x, top - 5))
        fill(board, battle, seat)
    _legend(surface, height - 1.6 * ROW)
    paint.put(surface, paint.text(KEYS, 12, DIM), midleft=(MARGIN, height - 0.7 * ROW))


def _colour(seat: int) -> Colour:
    return SEATS[seat % len(SEATS)]


def _cards(surface: pygame.Surface, battle: Battle, watched: int, top: int) -> int:
    """Each bot's score, energy and state. Returns the y below them."""
    columns = min(len(battle.drones), 8)
    pitch = (surface.get_width() - MARGIN) // columns
    for seat, drone in enumerate(battle.drones):
        x, y = MARGIN + seat % columns * pitch, top + seat // columns * (CARD_HEIGHT + 6)
        card, colour = pygame.Rect(x, y, pitch - MARGIN, CARD_HEIGHT), _colour(seat)
        tint = paint.mixed(CARD, colour, 0.2 * (seat == watched))
        surface.blit(paint.panel(*card.size, tint, 8), card)
        inner, ink = card.inflate(-20, -16), DIM if drone.fate else INK
        paint.put(surface, arrow(16, colour, Heading.NORTH), topleft=inner.topleft)
        name = paint.text(battle.names[seat], 16, ink, inner.width - 22)
        paint.put(surface, name, topleft=(inner.x + 22, inner.y))
        score = paint.text(f"{drone.score:,}", 16, ink)
        used = paint.put(surface, score, midright=(inner.right, inner.centery + 5)).width
        state = f"out: {drone.fate}" if drone.fate else str(battle.bots[seat].state)
        words = paint.text(state, 14, DIM if drone.fate else colour, inner.width - used - 4)
        paint.put(surface, words, midleft=(inner.x, inner.centery + 5))
        bar = pygame.Rect(inner.x, inner.bottom - 4, inner.width, 4)
        surface.fill(PAPER, bar)
        bar.width = bar.width * drone.energy // battle.settings.rules.energy
        surface.fill(ENERGY, bar)
    return card.bottom + 4


def _truth(board: Board, battle: Battle, watched: int) -> None:
    arena = battle.arena
    for cell in all_cells(arena.map.width, arena.map.height):
        tile = arena.map.tiles.get(cell)
        board.fill(cell, MARKS[GROUND.get(tile, Mark.FREE)])
        if tile in ITEMS:
            board.spot(cell, ITEMS[tile], arena.item_at(cell) is not None)
    for seat, drone in enumerate(battle.drones):
        if drone.fate:
            continue
        if battle.bots[seat].last_action is Action.SHOOT:
            reach = arena.line_of_fire(drone)[1] or 1
            board.line((drone.cell, drone.cell + reach * STEP[drone.heading]), _colour(seat))
        board.drone(drone.cell, drone.heading, _colour(seat))


def _belief(board: Board, battle: Battle, watched: int) -> None:
    bot, drone, terrain = battle.bots[watched], battle.drones[watched], battle.arena.map
    known = bot.knowledge
    for cell in all_cells(terrain.width, terrain.height):
        board.fill(cell, MARKS[known.marks[cell]])
    for spots, colour in ((known.gold, GOLD), (known.power_ups, ENERGY)):
        for cell, ready in spots.items():
            board.spot(cell, colour, ready <= battle.arena.tick)
    if not drone.fate:
        board.line((drone.cell, *bot.path()), _colour(watched))
    board.drone(drone.cell, drone.heading, DIM if drone.fate else _colour(watched))


def _legend(surface: pygame.Surface, y: float) -> None:
    swatches = {mark.name.lower(): paint.panel(12, 12, c, 2) for mark, c in MARKS.items()}
    for name, colour in (("coin", GOLD), ("ring", RING), ("power-up", ENERGY)):
        swatches[name] = paint.disc(12, colour)
    swatches["taken"] = paint.disc(12, GOLD, full=False)
    x = MARGIN
    for name, swatch in swatches.items():
        x = paint.put(surface, swatch, midleft=(x, y)).right + 5
        x = paint.put(surface, paint.text(name, 12, DIM), midleft=(x, y)).right + 14
