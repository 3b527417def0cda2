"""What the tournament command adds to the matches themselves."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from drivers.bench.figure import Figure
from drivers.bench.match import run_coach


def measure(quick: bool) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        for matches in (2, 50 if quick else 1000):
            results = Path(folder, f"{matches}.jsonl")
            yield Figure(f"{matches:,} matches of 1 s", _seconds(matches, results), "s")
        yield Figure("the same again, from saved results", _seconds(matches, results), "s")


def _seconds(matches: int, results: Path) -> float:
    options = "--matches", str(matches), "--duration", "1", "--results", str(results)
    return run_coach("tournament", "modern", "classic", *options)[0]
