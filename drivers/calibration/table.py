"""Kicks in CSV files: ours, and those that people type or export from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from math import isfinite, nan
from pathlib import Path
from typing import NamedTuple

from coach.calibration.curve import Kick
from coach.calibration.rolls import FEWEST_SIGHTINGS, Roll
from coach.errors import InputError
from drivers.config.text_file import read_text
from drivers.terminal_text import tell

MAX_CHARACTERS = 20_000_000
ROLLS_HEADER = "# coach ball rolls, version 1\nkick,robot,power,time,distance_mm\n"
_KICKS_HEADER = "# coach kicks, version 1\nrobot,power,distance_mm,extrapolated\n"
_OURS = ROLLS_HEADER, _KICKS_HEADER
_WHOLE_LINE = re.compile(r"(\n|^([^,]*,){4}\d+\.\d|^([^,]*,){2}\d+\.\d,[01])\Z")  # of those two
_HEADINGS = {
    "power": r"p|(kick )?(power|speed)( m s)?|p m s",
    "distance": r"(d|dist|distance)(( in)? (?P<unit>mm|cm|m))?",
    "robot": r"robot( id)?",
    "kick": r"kick",
    "time": r"time",
    "extrapolated": r"extrapolated",
}
_UNITS = {"mm": 0.001, "cm": 0.01, "m": 1.0}
_LARGEST = {"power": 20, "distance": 1e6, "robot": 15, "kick": 1e9, "time": 1e4, "extrapolated": 1}
_MOST_METRES = 50  # no ball rolls further, and none stops fewer millimetres from a robot's centre
_MOST_TITLE_ROWS = 20


class _Row(NamedTuple):
    place: str  # file and line
    cells: dict[str, str]

    def number(self, column: str) -> float:
        text = self.cells.get(column, "")
        plain = re.sub(r"(?i)^(blue|yellow)", "", text) if column == "robot" else text
        try:
            value = float(plain.replace(",", "."))
        except ValueError:
            value = nan
        if not (isfinite(value) and 0 <= value <= _LARGEST[column]):
            raise InputError(
                f"{self.place}: {column} is {text[:40]!r}, "
                f"not a plain number from 0 to {_LARGEST[column]:.0f}"
            )
        return value

    @property
    def robot(self) -> int | None:
        if not self.cells.get("robot"):
            return None
        if not (number := self.number("robot")).is_integer():
            raise InputError(f"{self.place}: robot is {number:g}, not a whole number")
        return int(number)


def roll_lines(number: int, roll: Roll, contact: float) -> str:
    return "".join(
        f"{number},{roll.robot},{roll.power:g},{abs(time - roll.times[0]):.5f},"
        f"{(contact + travel) * 1000:.1f}\n"
        for time, travel in zip(roll.times, roll.travel, strict=True)
    )


def kick_lines(kicks: Sequence[Kick]) -> str:
    return _KICKS_HEADER + "".join(
        f"{kick.robot},{kick.power:g},{kick.distance * 1000:.1f},{kick.extrapolated:d}\n"
        for kick in kicks
    )


def read_table(path: Path, contact: float) -> tuple[list[Kick], list[Roll]]:
    """Kicks; or, if the table follows each ball through time, rolls."""
    rows, unit = _rows(path, _lines(path))
    if {"b", "y"} <= {row.cells.get("robot", "")[:1].lower() for row in rows}:
        raise InputError(f"{path} has blue and yellow robots. Give each team its own table.")
    distances = _metres(rows, unit)
    if not {"kick", "time"} <= rows[0].cells.keys():
        return [
            Kick(row.robot, row.number("power"), far, row.cells.get("extrapolated") == "1")
            for row, far in zip(rows, distances, strict=True)
        ], []
    sightings: dict[tuple[float, int | None, float], list[tuple[float, float]]] = {}
    for row, far in zip(rows, distances, strict=True):
        key = row.number("kick"), row.robot, row.number("power")
        sightings.setdefault(key, []).append((row.number("time"), far - contact))
    return [], [
        Roll(robot, power, *zip(*sorted(seen), strict=True))
        for (_, robot, power), seen in sightings.items()
        if len(seen) >= FEWEST_SIGHTINGS
    ]


def _lines(path: Path) -> list[str]:
    text = read_text(path, MAX_CHARACTERS)
    if (version := re.match(r"# coach [a-z ]+, version (\d+)", text)) and version[1] != "1":
        raise InputError(f"{path} is of version {version[1][:9]}, which needs a newer coach")
    lines = list(io.StringIO(text))
    if text.startswith(_OURS) and not _WHOLE_LINE.search(lines[-1]):
        tell(f"{path} is cut short, so its last line is left out")
        lines.pop()
    return lines


def _rows(path: Path, lines: list[str]) -> tuple[list[_Row], str | None]:
    """The rows under the first line that names power and distance, and the distance's unit."""
    try:
        for delimiter in ",;\t":
            reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            for headings in islice(reader, _MOST_TITLE_ROWS):
                found = list(_columns(headings))
                columns = {name: index for name, index, _ in found}
                if not {"power", "distance"} <= columns.keys():
                    continue
                if len(columns) < len(found):
                    raise InputError(f"{path}: two columns mean the same; remove one")
                rows = [
                    _row(f"{path}, line {reader.line_num}", cells, columns, len(headings))
                    for cells in reader
                    if "".join(cells).strip() and cells != headings and cells[0][:2] != "# "
                ]
                if not rows:
                    raise InputError(f"{path} has headings but no kicks")
                return rows, next(unit for name, _, unit in found if name == "distance")
    except csv.Error as error:
        raise InputError(f"{path}: not a CSV table: {error}") from error
    raise InputError(
        f"{path}: found no headings for power and for distance in mm, cm or m. "
        "The first line should be: power,distance_mm"
    )


def _columns(headings: list[str]) -> Iterator[tuple[str, int, str | None]]:
    for index, heading in enumerate(headings):
        words = " ".join(re.findall(r"[a-z]+", heading.lower()))
        words = re.sub(r"\b(?:(m)illi|(c)enti)?met(?:re|er)s?\b", r"\1\2m", words)
        for name, pattern in _HEADINGS.items():
            if match := re.fullmatch(pattern, words):
                yield name, index, match.groupdict().get("unit")


def _row(place: str, cells: list[str], columns: dict[str, int], width: int) -> _Row:
    if "".join(cells[width:]).strip():
        raise InputError(f"{place}: more cells than headings. Is a decimal comma not in quotes?")
    return _Row(place, {name: "".join(cells[n : n + 1]).strip() for name, n in columns.items()})


def _metres(rows: list[_Row], unit: str | None) -> list[float]:
    values = [row.number("distance") for row in rows]
    if unit is None:
        unit = "m" if max(values) < _MOST_METRES else "mm"
        tell(f"reading distances in {unit}; a heading such as distance_cm says otherwise")
    for row, value in zip(rows, values, strict=True):
        text = row.cells["distance"]
        if unit != "m" and re.fullmatch(r"[1-9]\d?[.,]\d{3}", text) and value < _MOST_METRES:
            raise InputError(f"{row.place}: write {text} {unit} without a thousands separator")
        if value * _UNITS[unit] > _MOST_METRES:
            raise InputError(f"{row.place}: no ball rolls {text} {unit}. Is the unit right?")
    return [value * _UNITS[unit] for value in values]
