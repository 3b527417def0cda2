"""What a recording keeps so that a simulated match can be played again: its setup and inputs."""

from collections.abc import Mapping
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, get_args

from pydantic import TypeAdapter

from coach.errors import InputError
from coach.model.inputs import Input
from coach.settings import Settings
from coach.teams import Team
from drivers.plain_data import plain
from drivers.recording import snapshots
from drivers.recording.log_file import LogReader


class Setup(NamedTuple):
    """How a match began."""

    settings: Settings
    seed: int | None = None
    strategies: Mapping[Team, str] = {}  # a built-in name, or "file.py:Class"
    options: Mapping[str, Any] = {}  # arguments of `Match` that change the play
    embedded: bool = False  # it was played on our own simulator
    resumed_from: str = ""  # the recording that this one continues


class TickInput(NamedTuple):
    tick: int  # counted from 0
    input: Input
    between: bool = False  # a script's `call` or `place`, made before this tick began


def input_data(asked: TickInput) -> dict[str, Any]:
    """Unrounded, since the least difference would change the match."""
    return {**plain(asked, exact=True), "kind": type(asked.input).__name__}


def first_notes(path: Path) -> dict[str, Any]:
    """The notes of a recording's first snapshot, where its setup is."""
    with LogReader(path) as reader:
        first = next(filter(snapshots.is_ours, islice(reader, 1000)), None)
    return snapshots.notes_in(first.payload) if first else {}


def read_setup(path: Path) -> Setup:
    if not (setup := first_notes(path).get("setup")):
        raise InputError(f"{path} does not say how its match began: an older coach recorded it")
    try:
        checked: Setup = _adapter(Setup).validate_python(setup)
    except ValueError as error:
        raise InputError(f"{path} is damaged, or was recorded by a newer coach") from error
    return checked


def inputs_in(notes: Mapping[str, Any]) -> list[TickInput]:
    """Of one snapshot. Damaged notes raise ValueError, KeyError or TypeError."""
    kinds = {kind.__name__: kind for kind in get_args(Input)}
    inputs = []
    for data in notes.get("inputs", ()):
        asked = _adapter(kinds[data["kind"]]).validate_python(data["input"])
        inputs.append(TickInput(int(data["tick"]), asked, bool(data["between"])))
    return inputs


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
