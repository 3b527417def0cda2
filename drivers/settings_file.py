"""Reading presets and users' settings files."""

import os
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from coach.errors import InputError
from coach.model.detections import Geometry
from coach.settings import SHARED_BY_TEAMS, Settings, TeamSettings, merge, share_out
from coach.teams import Team
from drivers.config.toml_file import explain, read_toml, valid_keys, within
from hw_configs import DEFAULT_PRESET

_MOST_PROBLEMS = 10
_PRESETS = Path(str(resources.files("hw_configs")))


class _Layer(NamedTuple):
    path: Path
    keys: dict[str, Any]


def preset_names() -> list[str]:
    return sorted(path.stem for path in _PRESETS.glob("*.toml"))


def load_settings(source: str | Path = DEFAULT_PRESET) -> Settings:
    """Settings from a preset's name or a file. A file extends `2v2` unless it says otherwise."""
    layers = _layers(source)
    keys: dict[str, Any] = {}
    for layer in reversed(layers):
        keys = merge(keys, share_out(layer.keys))
    try:
        return Settings.model_validate(keys)
    except ValidationError as error:
        # Presets are valid, so whatever clashes with one is the user's to change.
        blamed = [layer for layer in layers if layer.path.parent != _PRESETS] or layers
        first = error.errors()[: 2 * _MOST_PROBLEMS]  # a shared key fails once for each team
        problems = dict.fromkeys(_explain(problem, blamed) for problem in first)
        raise InputError("\n".join(list(problems)[:_MOST_PROBLEMS])) from error


def users_files(source: str | Path) -> list[Path]:
    """The file and all that it extends, apart from presets."""
    return [layer.path for layer in _layers(source) if layer.path.parent != _PRESETS]


def _layers(source: str | Path) -> list[_Layer]:
    """The file, then all that it extends."""
    layers: list[_Layer] = []
    path = _find(str(source), Path())
    while True:
        if any(path.samefile(layer.path) for layer in layers):
            raise InputError(f"{path}: it extends itself")
        keys = read_toml(path)
        parent = keys.pop("extends", DEFAULT_PRESET)
        layers.append(_Layer(path, keys))
        if path == _PRESETS / f"{DEFAULT_PRESET}.toml":
            return layers
        try:
            path = _find(str(parent), path.parent)
        except InputError as error:
            raise InputError(f"{path}: extends: {error}") from error


def _find(name: str, folder: Path) -> Path:
    if name.lower() in preset_names():
        return _PRESETS / f"{name.lower()}.toml"
    path = within(folder, name)
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long
        raise InputError(f"{path} is neither a file nor a preset ({', '.join(preset_names())})")
    return path


def _explain(problem: ErrorDetails, layers: list[_Layer]) -> str:
    place = tuple(str(part) for part in problem["loc"])
    path, written = next(_sources(place, layers), (layers[0].path, place))
    shared = [key for key in valid_keys(TeamSettings) if key.startswith(SHARED_BY_TEAMS)]
    valid = [*valid_keys(Settings), *shared, "extends"]
    return explain(problem, path, ".".join(written) or "settings", valid)


def _sources(
    place: tuple[str, ...], layers: list[_Layer]
) -> Iterator[tuple[Path, tuple[str, ...]]]:
    """The files that set a key, each with the key as written there."""
    shared = len(place) > 1 and place[0] in tuple(Team) and place[1] in SHARED_BY_TEAMS
    for layer in layers:
        for written in (place, place[1:]) if shared else (place,):
            value: Any = layer.keys
            for part in written:
                value = value.get(part) if isinstance(value, dict) else value
            if value is not None:
                yield layer.path, written


def nearest_preset(geometry: Geometry | None) -> str:
    if geometry is None:
        return DEFAULT_PRESET

    def difference(name: str) -> tuple[float, int]:
        field, announced = load_settings(name).field, geometry.field
        sizes = abs(field.length - announced["length"]) + abs(field.width - announced["width"])
        return sizes, len(name)  # of presets with one field, the plain one

    return min(preset_names(), key=difference)
