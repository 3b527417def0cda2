"""Reading a TOML file as people type it, and saying what is wrong with one."""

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

_PATH_KEYS = re.compile(r".*(weights|_file)$")
_WINDOWS_PATH = "Put a Windows path in single quotes, or write it with /."
# tomllib's time and memory grow with the square of a key's parts.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){50}""")
_LONGEST_KEY = 80  # as shown in a message
_SLIPS = {
    r"= *-?\d+,\d": "Write decimals with a point, as in 2.7.",
    r"\xa0": "The line holds a no-break space. Type its spaces again.",
    r"[\u2018\u2019\u201c-\u201e]": 'Use straight quotes, as in "2v2".',
    r'"[^"]*\\': _WINDOWS_PATH,
    r"^```": "Remove the ``` lines that were copied with the example.",
}


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if _ENDLESS_KEY.search(text):
        raise InputError(f"{path}: nested too deeply")
    try:
        table = tomllib.loads(text)
        repr(table)  # a hexadecimal number may parse, and yet be too long for any message
        return _tidy(table, path)
    except RecursionError as error:
        raise InputError(f"{path}: nested too deeply") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}{_syntax_hint(text, error)}") from error
    except ValueError as error:  # Python's own limit on an integer's digits
        raise InputError(f"{path}: a number has too many digits") from error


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
        names_a_file = isinstance(value, str) and (key == "extends" or _PATH_KEYS.match(key))
        if names_a_file and re.search(r"[\0-\x1f]", value):  # "C:\new" is valid TOML
            raise InputError(f"{path}: {key} holds a control character. {_WINDOWS_PATH}")
        if isinstance(value, dict):
            value = _tidy(value, path)
        elif names_a_file and value and key != "extends":
            value = str(within(path.parent.resolve(), value))
        tidy[key] = value
    return tidy


def within(folder: Path, name: str) -> Path:
    return folder / os.path.expanduser(name)  # noqa: PTH111 - Path's raises on an unknown user


def explain(problem: ErrorDetails, path: Path, key: str, valid: Iterable[str]) -> str:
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
