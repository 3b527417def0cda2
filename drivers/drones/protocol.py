"""The lines that carry a percept, written and read."""

from enum import StrEnum
from typing import NamedTuple

from coach.drones.grid import LARGEST_SIDE, Cell, Heading, cell_at, xy
from coach.drones.percept import Percept

LONGEST_NAME = 24
LONGEST_CHAT = 200

# The percept's fields, by their names in an `o` line.
_OBSERVATIONS = {
    "blocked": "blocked",
    "breeze": "breeze",
    "flash": "flash",
    "steps": "steps",
    "blueLight": "gold",
    "redLight": "power_up",
}


class Phase(StrEnum):
    READY = "Ready"
    GAME = "Game"
    GAMEOVER = "Gameover"


class State(StrEnum):
    READY = "ready"
    GAME = "game"
    DEAD = "dead"
    GAMEOVER = "gameover"


class Status(NamedTuple):
    cell: Cell
    heading: Heading
    state: State
    score: int
    energy: int


def status_line(status: Status) -> str:
    x, y = xy(status.cell)
    return f"s;{x};{y};{status.heading.name.lower()};{status.state};{status.score};{status.energy}"


def parse_status(line: str) -> Status | None:
    try:
        _, x, y, heading, state, score, energy = map(str.strip, line.split(";")[:7])
        facing, cell = Heading[heading.upper()], cell_at(int(x), int(y))
        status = Status(cell, facing, State(state.lower()), int(score), int(energy))
    except (ValueError, KeyError):
        return None
    on_grid = 0 <= int(x) < LARGEST_SIDE and 0 <= int(y) < LARGEST_SIDE
    return status if on_grid or status.state is not State.GAME else None


def observation_line(percept: Percept | None) -> str:
    if percept is None:
        return "o;"
    words = [word for word, field in _OBSERVATIONS.items() if getattr(percept, field)]
    return "o;" + ",".join([*words, f"enemy#{percept.enemy}"] if percept.enemy else words)


def parse_percept(tick: int, status: Status, line: str) -> Percept:
    """From a status and the `o` line after it. Unknown and impossible observations are ignored."""
    words = {word.strip().lower() for word in line.partition(";")[2].split(",")}
    flags = {field: word.lower() in words for word, field in _OBSERVATIONS.items()}
    x, y = xy(status.cell)
    cells_ahead = (y, LARGEST_SIDE - 1 - x, LARGEST_SIDE - 1 - y, x)[status.heading]
    enemy = next((n for n in range(1, cells_ahead + 1) if f"enemy#{n}" in words), 0)
    return Percept(
        tick,
        status.cell,
        status.heading,
        status.score,
        status.energy,
        enemy=enemy,
        hit="hit" in words,
        damaged="damage" in words,
        **flags,
    )


def colour_field(red: int, green: int, blue: int) -> str:
    return f"Color [A=255, R={red}, G={green}, B={blue}]"
