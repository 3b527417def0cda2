"""Small arenas and made-up percepts."""

from random import Random

from coach.drones.arena import Arena
from coach.drones.grid import Heading, all_cells, cell_at
from coach.drones.knowledge import Mark
from coach.drones.maps import parse_map
from coach.drones.percept import Percept
from coach.drones.settings import DroneSettings

HERE = cell_at(10, 10)


def arena_of(text, *poses, seed=0, **settings):
    """Rows are separated by spaces. Each pose is (x, y, heading)."""
    arena = Arena(DroneSettings(**settings), parse_map(text.replace(" ", "\n")), seed)
    drones = [arena.spawn() for _ in poses]
    for drone, (x, y, heading) in zip(drones, poses, strict=True):
        drone.cell, drone.heading = cell_at(x, y), heading
    return arena, *drones


def fresh(kind, **settings):
    return kind(DroneSettings(**settings), Random(1))


def at_home(kind, **settings):
    """A bot that has walked a whole 21 by 21 square around HERE."""
    bot = fresh(kind, **settings)
    for cell in all_cells(21, 21):
        bot.knowledge.mark(cell, Mark.FREE)
    return bot


def sees(tick=0, cell=HERE, heading=Heading.NORTH, score=0, energy=100, **observations):
    return Percept(tick, cell, heading, score, energy, **observations)


def reaction(bot, **percept):
    action = bot.step(sees(**percept))
    return bot.state, action
