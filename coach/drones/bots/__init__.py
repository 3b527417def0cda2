"""The built-in bots."""

from coach.drones.bot import Bot
from coach.drones.bots.ace import Ace
from coach.drones.bots.camper import Camper
from coach.drones.bots.planner import Planner
from coach.drones.bots.roamer import Roamer

BUILT_IN: dict[str, type[Bot]] = {
    "ace": Ace,
    "planner": Planner,
    "roamer": Roamer,
    "camper": Camper,
}
