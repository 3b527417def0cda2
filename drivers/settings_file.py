"""Reading presets and users' settings files."""

import difflib
import os
import re
import tomllib
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from coach.errors import InputError
from coach.settings import SHARED_BY_TEAMS, Settings, merge, share_out
from coach.teams import Team

DEFAULT_PRESET = "2v2"
MAX_BYTES = 1_000_000
_PRESETS = Path(str(resources.files("hw_configs")))
_PATH_KEYS = re.compile(r".*(weights|_file)$")
_SLIPS = {
    r"= *-?\d+,\d": "Write decimals with a point, as in 2.7.",
    r"\xa0": "The line holds a no-break space. Type its spaces again.",
    r"[\u2018\u2019\u201c-\u201e]": 'Use straight quotes, as in "2v2".',
    r'"[^"]*\\': "Put a Windows path in single quotes, or write it with /.",
    r"^```": "Remove the ``` lines that were copied with the example.",
}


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
        problems = dict.fromkeys(_explain(problem, blamed) for problem in error.errors())
        raise InputError("\n".join(list(problems)[:10])) from error


def _layers(source: str | Path) -> list[_Layer]:
    """The file, then all that it extends."""
    layers: list[_Layer] = []
    path = _find(str(source), Path())
    while True:
        if any(path.samefile(layer.path) for layer in layers):
            raise InputError(f"{path}: it extends itself")
        keys = _read(path)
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
    path = _within(folder, name)
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long
        raise InputError(f"{path} is neither a file nor a preset ({', '.join(preset_names())})")
    return path


def _within(folder: Path, name: str) -> Path:
    return folder / os.path.expanduser(name)  # noqa: PTH111 - Path's raises on an unknown user


def _read(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: a settings file may hold at most {MAX_BYTES:,} bytes")
        text = path.read_text(encoding="utf-8-sig")
        return _tidy(tomllib.loads(text), path)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text. Save it as UTF-8.") from error
    except RecursionError as error:
        raise InputError(f"{path}: nested too deeply") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}{_syntax_hint(text, error)}") from error


def _syntax_hint(text: str, error: tomllib.TOMLDecodeError) -> str:
    place = re.search(r"line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1].strip(" \t") if place else ""
    advice = next((f"\n{cure}" for sign, cure in _SLIPS.items() if re.search(sign, line)), "")
    return f"\n  {line[:200]}{advice}" if line else ""


def _tidy(table: dict[str, Any], path: Path) -> dict[str, Any]:
    """Keys in lower case, and file names taken from the settings file's folder."""
    tidy: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower()
        if key in tidy:
            raise InputError(f"{path}: {key} stands twice, in different letter case")
        if isinstance(value, dict):
            value = _tidy(value, path)
        elif isinstance(value, str) and value and _PATH_KEYS.match(key):
            value = str(_within(path.parent.resolve(), value))
        tidy[key] = value
    return tidy


def _explain(problem: ErrorDetails, layers: list[_Layer]) -> str:
    place = tuple(str(part) for part in problem["loc"])
    path, written = next(_sources(place, layers), (layers[0].path, place))
    key = ".".join(written) or "settings"
    if problem["type"] == "extra_forbidden":
        return f"{path}: unknown key {key}. The nearest valid key is {_nearest_key(place, key)}."
    given = "" if isinstance(problem["input"], dict) else f" = {problem['input']!r:.80}"
    return f"{path}: {key}{given}: {problem['msg'].removeprefix('Value error, ')}"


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


def _nearest_key(place: tuple[str, ...], written: str) -> str:
    """The closest spelling, from the same table or, if the key is misplaced, another."""
    valid = list(_valid_keys(Settings, ""))
    valid += [
        key[5:] for key in valid if key[5:].startswith(SHARED_BY_TEAMS) and key[:5] == "blue."
    ]

    def likeness(key: str) -> float:
        whole = difflib.SequenceMatcher(None, written, key).ratio()
        return whole + difflib.SequenceMatcher(None, place[-1], key.rpartition(".")[2]).ratio()

    return max([*valid, "extends"], key=likeness)


def _valid_keys(model: type[BaseModel], prefix: str) -> Iterator[str]:
    for name, field in model.model_fields.items():
        yield prefix + name
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                yield from _valid_keys(kind, f"{prefix}{name}.")
