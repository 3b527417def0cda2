"""The built-in bots, and finding a bot by the name given on the command line."""

from coach.drones.bot import Bot
from coach.drones.bots.ace import Ace
from coach.drones.bots.camper import Camper
from coach.drones.bots.planner import Planner
from coach.drones.bots.roamer import Roamer
from coach.errors import InputError
from drivers.config.user_code import load_class

BUILT_IN: dict[str, type[Bot]] = {
    "ace": Ace,
    "planner": Planner,
    "roamer": Roamer,
    "camper": Camper,
}


def bot_class(name: str) -> type[Bot]:
    if name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()]
    if ".py" not in name.lower():
        raise InputError(
            f"there is no bot called {name}. "
            f"Choose from {', '.join(BUILT_IN)}, or give your own as my_bot.py:MyBot."
        )
    return load_class(name, Bot)  # type: ignore[type-abstract]
