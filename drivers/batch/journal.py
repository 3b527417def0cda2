"""Results on disk: a header line with the conditions, then one line of JSON for each match."""

import json
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs

from coach.errors import InputError
from drivers.batch.files import digest
from drivers.batch.sport import Job, Outcome

FORMAT = "coach-results"
VERSION = 1
LONGEST_LINE = 1_000_000


class Journal:
    def __init__(self, path: Path | None, conditions: dict[str, Any], fresh: bool) -> None:
        """Without a path, each set of conditions has its own file in the user's cache."""
        text = json.dumps(conditions, sort_keys=True)
        cache = platformdirs.user_cache_path("coach", appauthor=False) / "results"
        self.path = path or cache / f"{digest(text.encode())}.jsonl"
        self.saved: dict[Job, Outcome] = {}
        header = {"format": FORMAT, "version": VERSION, "conditions": json.loads(text)}
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch()
            with self.path.open(encoding="utf-8-sig", errors="replace") as file:
                lines = iter(partial(file.readline, LONGEST_LINE), "")
                if first := next(lines, ""):
                    self._check(first, header, fresh)
                    outcomes = () if fresh else filter(None, map(_parse, lines))
                    self.saved = {outcome.job: outcome for outcome in outcomes}
            if fresh or not first:
                self.path.write_text(json.dumps(header), encoding="utf-8")
        except OSError as error:
            raise self._unusable(error) from error

    def add(self, outcome: Outcome) -> None:
        job, result, forfeits = outcome
        entry = {**job._asdict(), "result": result, "forfeits": forfeits}
        line = json.dumps({**entry, "check": _checksum(entry)})
        try:
            with self.path.open("a", encoding="utf-8") as file:
                file.write("\n" + line)  # the line end comes first, in case the last line is torn
        except OSError as error:
            raise self._unusable(error) from error

    def _unusable(self, error: OSError) -> InputError:
        return InputError(f"{self.path}: {error.strerror}. Name another file with --results.")

    def _check(self, line: str, header: dict[str, Any], fresh: bool) -> None:
        found = None
        with suppress(ValueError, RecursionError):
            found = json.loads(line)
        if not isinstance(found, dict) or found.get("format") != FORMAT:
            raise InputError(f"{self.path} is not a file of results, so it was left alone")
        if fresh or found == header:
            return
        theirs, ours = found.get("conditions"), header["conditions"]
        differences = []
        if found.get("version") == VERSION and isinstance(theirs, dict):
            differences = [key for key in ours | theirs if ours.get(key) != theirs.get(key)]
        what = ", ".join(differences) or "format version"
        raise InputError(
            f"{self.path} holds results that differ in {what}. "
            "Name another file, or replace them with --fresh."
        )


def _checksum(entry: dict[str, Any]) -> str:
    return digest(json.dumps(entry).encode())


def _parse(line: str) -> Outcome | None:
    """None for a torn or altered line, whose match is then played again."""
    with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
        entry = json.loads(line)
        if entry.pop("check") != _checksum(entry):
            return None
        job = Job(tuple(map(str, entry["entrants"])), int(entry["seed"]))
        forfeits = {int(seat): str(why) for seat, why in entry["forfeits"].items()}
        return Outcome(job, dict(entry["result"]), forfeits)
    return None
