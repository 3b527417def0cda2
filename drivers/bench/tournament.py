"""What the tournament command adds to the matches themselves."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from drivers.bench.figure import Figure
from drivers.bench.match import COACH


def measure(quick: bool) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        for matches in (2, 50 if quick else 1000):
            results = Path(folder, f"{matches}.jsonl")
            yield Figure(f"{matches:,} matches of 1 s", _seconds(matches, results), "s")
        yield Figure("the same again, from saved results", _seconds(matches, results), "s")


def _seconds(matches: int, results: Path) -> float:
    options = "--matches", str(matches), "--duration", "1", "--results", str(results)
    started = perf_counter()
    subprocess.run(
        [*COACH, "tournament", "modern", "classic", *options], capture_output=True, check=True
    )
    return perf_counter() - started
