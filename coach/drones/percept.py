"""All that a drone is told."""

from typing import NamedTuple

from coach.drones.grid import Cell, Heading


class Percept(NamedTuple):
    tick: int
    cell: Cell
    heading: Heading
    score: int
    energy: int
    blocked: bool = False  # the last action was a move that failed
    breeze: bool = False  # a pit is adjacent
    flash: bool = False  # a teleporter is adjacent
    steps: bool = False  # an enemy is near
    gold: bool = False  # underfoot
    power_up: bool = False  # underfoot
    enemy: int = 0  # how many cells ahead; 0 for none
    hit: bool = False  # our last shot landed
    damaged: bool = False  # we have just been shot
