"""Choosing the order in which to visit gold spots, so as to arrive as they respawn."""

from collections.abc import Mapping
from heapq import nlargest
from math import exp
from typing import NamedTuple

from coach.drones.grid import Cell

DEPTH = 6
BEAM = 6


class Spot(NamedTuple):
    value: float
    ready_in: int  # ticks from now
    distance: int  # from the drone


class _Tour(NamedTuple):
    promise: float  # `gain`, and a guess at all that may follow
    gain: float
    ticks: int
    stops: tuple[Cell, ...]


def best_tour(
    spots: Mapping[Cell, Spot], gaps: Mapping[Cell, Mapping[Cell, int]], horizon: int
) -> tuple[Cell, ...]:
    """The stops with the most gold, the sooner the better, by beam search."""
    future = sum(spot.value for spot in spots.values()) / 3
    from_drone = {cell: spot.distance for cell, spot in spots.items()}
    tours = [_Tour(0.0, 0.0, 0, ())]
    for _ in range(min(DEPTH, len(spots))):
        longer = []
        for _, gain, ticks, stops in tours:
            distances = gaps[stops[-1]] if stops else from_drone
            for cell, (value, ready_in, _) in spots.items():
                if cell not in stops:
                    done = max(ticks + distances[cell], ready_in) + 1
                    weight = exp(-done / horizon)
                    total = gain + value * weight
                    longer.append((total + future * weight, total, done, (*stops, cell)))
        tours = [_Tour(*tour) for tour in nlargest(BEAM, longer)]
    return tours[0].stops
