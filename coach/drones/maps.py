"""Maps: drawn at random from a seed, or read from text."""

from enum import StrEnum
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from coach.drones.grid import LARGEST_SIDE, STRIDE, Cell, all_cells, cell_at
from coach.drones.settings import DroneSettings, MapSettings
from coach.errors import InputError


class Tile(StrEnum):
    """Each value is the tile's letter in a map file."""

    FLOOR = "."
    WALL = "#"
    PIT = "P"
    TELEPORTER = "T"
    COIN = "C"
    RING = "R"
    POWER_10 = "1"
    POWER_20 = "2"
    POWER_50 = "5"


GOLD = (Tile.COIN, Tile.RING)
POWER = {Tile.POWER_10: 10, Tile.POWER_20: 20, Tile.POWER_50: 50}

# The eight cells around one, in order. Those at even places share a side with it.
_RING = (-STRIDE, 1 - STRIDE, 1, 1 + STRIDE, STRIDE, STRIDE - 1, -1, -1 - STRIDE)


class Map(NamedTuple):
    width: int
    height: int
    tiles: dict[Cell, Tile]  # all but the walls

    def cells_of(self, *kinds: Tile) -> list[Cell]:
        return [cell for cell, tile in self.tiles.items() if tile in kinds]

    def sizing(self, settings: DroneSettings) -> DroneSettings:
        """The settings with this map's size, which is all that bots are told of it."""
        size = MapSettings(width=self.width, height=self.height)
        return settings.model_copy(update={"map": size})


def random_map(settings: MapSettings, seed: int) -> Map:
    """Every cell that is safe to enter can be reached from every other."""
    random = Random(f"map {seed}")
    cells = all_cells(settings.width, settings.height)
    tiles = dict.fromkeys(cells, Tile.FLOOR)
    obstacles = [Tile.WALL] * round(settings.walls * len(cells))
    obstacles += [Tile.PIT] * settings.pits + [Tile.TELEPORTER] * settings.teleporters
    items = [Tile.COIN] * settings.coins + [Tile.RING] * settings.rings
    items += islice(cycle(POWER), settings.power_ups)
    floor = set(cells)
    for cell in random.sample(cells, len(cells)):
        if obstacles and _can_be_walked_around(cell, floor):
            tiles[cell] = obstacles.pop()
            floor.remove(cell)
    if obstacles or len(items) >= len(floor):
        size = f"{settings.width} by {settings.height}"
        raise InputError(f"a connected map of {size} has no room for all that [map] asks for")
    tiles.update(zip(random.sample(sorted(floor), len(items)), items, strict=True))
    return _without_walls(settings.width, settings.height, tiles)


def _can_be_walked_around(cell: Cell, floor: set[Cell]) -> bool:
    """Whether the open cells at its sides are joined through its corners."""
    ring = [cell + offset in floor for offset in _RING]
    joins = sum(ring[side] and ring[side - 1] and ring[side - 2] for side in range(0, 8, 2))
    return sum(ring[::2]) - joins <= 1


def parse_map(text: str, name: str = "map") -> Map:
    lines = enumerate(text.split("\n"), 1)
    rows = [(number, row) for number, line in lines if (row := line.strip())]
    width = len(rows[0][1]) if rows else 0
    if max(width, len(rows)) > LARGEST_SIDE:
        raise InputError(f"{name}: a map has at most {LARGEST_SIDE} rows and columns")
    tiles = {}
    for y, (number, row) in enumerate(rows):
        for x, letter in enumerate(row):
            try:
                tiles[cell_at(x, y)] = Tile(letter.upper())
            except ValueError as error:
                place = f"{name}, line {number}, column {x + 1}"
                raise InputError(f"{place}: {letter!r} is none of {' '.join(Tile)}") from error
        if len(row) != width:
            raise InputError(f"{name}, line {number}: {len(row)} cells, but the first has {width}")
    if Tile.FLOOR not in tiles.values():
        raise InputError(f"{name}: no plain floor (.) to start on")
    return _without_walls(width, len(rows), tiles)


def _without_walls(width: int, height: int, tiles: dict[Cell, Tile]) -> Map:
    return Map(width, height, {cell: tile for cell, tile in tiles.items() if tile is not Tile.WALL})
