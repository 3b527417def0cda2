"""Results on disk: a header line with the conditions, then one line of JSON for each match."""

import json
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from coach.errors import CoachError, InputError
from drivers.batch.dependencies import WRITTEN, Note, fingerprint
from drivers.batch.sport import Job, Outcome
from drivers.fingerprint import digest
from drivers.new_file import append_whole, write_whole

FORMAT = "coach-results"
VERSION = 1
LONGEST_LINE = 10_000_000
_START = json.dumps({"format": FORMAT})[:-1]
_VARIED = "varied"  # in place of a fingerprint; it matches nothing


class Results(NamedTuple):
    conditions: dict[str, Any]
    outcomes: list[Outcome]


def is_results(path: Path) -> bool:
    """Whether the file begins as a file of results does."""
    with suppress(InputError):
        return FORMAT in next(_lines(path, 100), "")
    return False


def read_results(path: Path) -> Results:
    """Every whole result in a file, under whatever conditions it was played."""
    lines = _lines(path)
    header = _header(path, next(lines, ""))
    if header.get("version") != VERSION:
        raise InputError(f"{path} is of another format version, which needs a newer coach")
    return Results(header["conditions"], list(_outcomes(lines, header).values()))


class ResultsFile:
    """The results of one contest: those that still hold, and each new one as it comes."""

    def __init__(
        self,
        path: Path | None,
        conditions: dict[str, Any],
        fresh: bool,
        mentioned: Iterable[str] = (),
    ) -> None:
        """Without a path, each set of conditions has its own file in the user's cache.

        `mentioned` are files that the entrants may read unnoticed.
        """
        text = json.dumps(conditions, sort_keys=True)
        cache = platformdirs.user_cache_path("coach", appauthor=False) / "results"
        self.path = path or cache / f"{digest(text.encode())}.jsonl"
        self.saved: dict[Job, Outcome] = {}
        self.outdated_by: list[str] = []  # why the cache's results were dropped
        self._header: dict[str, Any] = {
            "format": FORMAT,
            "version": VERSION,
            "conditions": json.loads(text),
            "id": secrets.token_hex(4),  # in each checksum, so that no other run's line counts
            "read": {},
        }
        self._mentioned = {name: fingerprint(name) for name in mentioned}
        self._written: set[str] = set()
        lines = _lines(self.path) if self.path.exists() else iter(())
        first = next(lines, "")
        found = None
        try:
            found = _header(self.path, first)
        except InputError:
            # A full disk may have cut the header short, and then nothing follows it.
            torn = first.startswith(_START[: len(first)]) and not first.endswith("\n")
            if path and not torn:
                raise
        if found and not fresh:
            self.outdated_by = self._differences(found)
            if path and self.outdated_by:
                raise InputError(
                    f"{path} holds results that differ in {', '.join(self.outdated_by[:5])}. "
                    "Name another file, or replace them with --fresh."
                )
            if not self.outdated_by:
                self._header, self.saved = {"read": {}, **found}, _outcomes(lines, found)
        del lines  # closes the file, which Windows could not replace otherwise
        if not self.saved:
            self._rewrite()

    def add(self, outcome: Outcome, notes: Iterable[Note] = ()) -> None:
        """Save a result, with what the entrants have read and written to reach it."""
        read, notes = dict(self._header["read"]), sorted(notes)
        self._written |= {name for name, held in notes if held == WRITTEN}
        for name, held in notes:
            if held != WRITTEN and read.setdefault(name, held) != held:
                if name not in self._written:
                    raise CoachError(f"{name} changed during the run, so the run was stopped")
                read[name] = _VARIED
        known = {*map(os.path.abspath, read.keys() | self._written)}
        unread = (name for name in self._mentioned if os.path.abspath(name) not in known)  # noqa: PTH100
        header = {
            **self._header,
            "mentioned": {name: self._mentioned[name] for name in sorted(unread)},
            "read": read,
        }
        if header != self._header:
            self._header = header
            self._rewrite()
        append_whole(self.path, self._line(outcome))
        self.saved[outcome.job] = outcome

    def _differences(self, found: dict[str, Any]) -> list[str]:
        if found.get("version") != VERSION:
            return ["format version"]
        theirs, ours = found["conditions"], self._header["conditions"]
        differences = [key for key in ours | theirs if ours.get(key) != theirs.get(key)]
        read = found.get("mentioned", {}) | found.get("read", {})
        return differences or [name for name in read if fingerprint(name) != read[name]]

    def _rewrite(self) -> None:
        lines = map(self._line, self.saved.values())
        write_whole(self.path, json.dumps(self._header) + "".join(lines))

    def _line(self, outcome: Outcome) -> str:
        """The line end comes first, in case the line before is torn."""
        entry = {**outcome.job._asdict(), "result": outcome.result, "forfeits": outcome.forfeits}
        return "\n" + json.dumps({**entry, "check": _checksum(entry, self._header)})


def _lines(path: Path, longest: int = LONGEST_LINE) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            yield from iter(partial(file.readline, longest), "")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def _header(path: Path, line: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        match json.loads(line):
            case {"format": str(name), "conditions": dict()} as found if name == FORMAT:
                if all(isinstance(found.get(key, {}), dict) for key in ("read", "mentioned")):
                    return dict(found)
    raise InputError(f"{path} is not a file of results, so it was left alone")


def _checksum(entry: dict[str, Any], header: dict[str, Any]) -> str:
    return digest(f"{header.get('id', '')}{json.dumps(entry)}".encode())


def _outcomes(lines: Iterable[str], header: dict[str, Any]) -> dict[Job, Outcome]:
    """A torn or altered line is skipped, and its match is then played again."""
    outcomes = {}
    for line in lines:
        with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
            entry = json.loads(line)
            if entry.pop("check") == _checksum(entry, header):
                job = Job(tuple(map(str, entry["entrants"])), int(entry["seed"]))
                forfeits = {int(seat): str(why) for seat, why in entry["forfeits"].items()}
                outcomes[job] = Outcome(job, dict(entry["result"]), forfeits)
    return outcomes
