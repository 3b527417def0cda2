"""Loading the drone battle's settings, maps and bots."""

from pathlib import Path

from pydantic import ValidationError

from coach.drones.bot import Bot
from coach.drones.bots import BUILT_IN
from coach.drones.maps import Map, parse_map, random_map
from coach.drones.settings import DroneSettings
from coach.errors import InputError
from drivers.config.text_file import read_text
from drivers.config.toml_file import explain, read_toml, valid_keys
from drivers.config.user_code import load_class


def load_arena(config: Path | None, map_file: Path | None) -> tuple[DroneSettings, Map | None]:
    """The settings, and the map if every seed is to use the same one."""
    try:
        settings = DroneSettings.model_validate(read_toml(config) if config else {})
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"]))
        raise InputError(explain(problem, config, key, valid_keys(DroneSettings))) from error
    if map_file is None:
        random_map(settings.map, 0)  # refuses impossible numbers now, not in each match
        return settings, None
    terrain = parse_map(read_text(map_file), str(map_file))
    return terrain.sizing(settings), terrain


def bot_class(name: str) -> type[Bot]:
    """A built-in bot by its name, or a user's as `file.py:Class`."""
    if name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()]
    if ".py" not in name.lower():
        raise InputError(
            f"there is no bot called {name}. "
            f"Choose from {', '.join(BUILT_IN)}, or give your own as my_bot.py:MyBot."
        )
    return load_class(name, Bot)  # type: ignore[type-abstract]
