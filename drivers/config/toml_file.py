"""Reading a TOML file, and explaining a wrong key in it."""

import difflib
import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from coach.errors import InputError
from drivers.config.text_file import read_text

_PATH_KEYS = ("extends", "weights", "_file")  # keys that end so name a file
_LONGEST_KEY = 80  # as shown in a message


def read_toml(path: Path) -> dict[str, Any]:
    """The file's table, with keys in lower case and file names taken from the file's folder."""
    text = read_text(path)
    try:
        return _normalised(tomllib.loads(text), path)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = "\n  " + text.split("\n")[int(place[1]) - 1][:200] if place else ""
        raise InputError(f"{path}: not valid TOML: {error}{line}") from error


def _normalised(table: dict[str, Any], path: Path) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower()
        if key in result:
            raise InputError(f"{path}: {key} stands twice, in different letter case")
        is_path = isinstance(value, str) and key.endswith(_PATH_KEYS)
        if is_path and re.search(r"[\0-\x1f]", value):  # "C:\new" holds a line break
            raise InputError(f"{path}: {key} holds a control character. Use single quotes.")
        if isinstance(value, dict):
            value = _normalised(value, path)
        elif is_path and value and key != "extends":
            value = str(within(path.parent.resolve(), value))
        result[key] = value
    return result


def within(folder: Path, name: str) -> Path:
    """The file that `name` means when it is written in `folder`."""
    return folder / os.path.expanduser(name)  # noqa: PTH111 - Path's raises on an unknown user


def explain(problem: ErrorDetails, path: Path | None, key: str, valid: Iterable[str]) -> str:
    """One line for a problem with a key, as that was written in the file."""
    key = key[:_LONGEST_KEY]
    if problem["type"] == "extra_forbidden":
        return f"{path}: unknown key {key}. The nearest valid key is {_nearest(key, valid)}."
    given = "" if isinstance(problem["input"], dict) else f" = {problem['input']!r:.80}"
    return f"{path}: {key}{given}: {problem['msg'].removeprefix('Value error, ')}"


def _nearest(written: str, valid: Iterable[str]) -> str:
    """The closest spelling, from the same table or, if the key is misplaced, another."""

    def likeness(key: str) -> float:
        pairs = (written, key), (written.rpartition(".")[2], key.rpartition(".")[2])
        return sum(difflib.SequenceMatcher(None, *pair).ratio() for pair in pairs)

    return max(valid, key=likeness)


def valid_keys(model: type[BaseModel], prefix: str = "") -> Iterator[str]:
    for name, field in model.model_fields.items():
        yield prefix + name
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                yield from valid_keys(kind, f"{prefix}{name}.")
