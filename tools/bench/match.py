"""The match command as a user runs it: ticks, speed, start-up and memory."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from time import perf_counter, sleep

import psutil

from coach.errors import CoachError
from tools.bench.figure import Figure

COACH = (sys.executable, "-m", "tools")
_CLASSIC = ("--blue", "classic", "--yellow", "classic", "--seed", "1")


def measure(quick: bool) -> Iterator[Figure]:
    duration = 30 if quick else 300
    arguments = "--fast", "--view", "none", "--json", "--duration", str(duration)
    run = subprocess.run([*COACH, *_CLASSIC, *arguments], capture_output=True, check=True)
    result = json.loads(run.stdout)
    yield Figure("2v2 tick, median", result["tick_ms"]["p50"], "ms", "at most 0.25")
    yield Figure("2v2 tick, p99", result["tick_ms"]["p99"], "ms", "at most 1")
    yield Figure("--fast match", duration / result["wall_seconds"], "x real time", "at least 30")

    tries = range(1 if quick else 3)
    yield Figure("coach --help", min(_help_time() for _ in tries), "s", "at most 0.3")
    yield Figure("start of a match", min(_start_time() for _ in tries), "s", "at most 1.5")
    yield Figure("memory of a match with its window", _memory(), "MB")


def _help_time() -> float:
    started = perf_counter()
    subprocess.run([*COACH, "--help"], capture_output=True, check=True)
    return perf_counter() - started


def _start(view: str) -> subprocess.Popen[bytes]:
    command = [*COACH, *_CLASSIC, "--view", view]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet)


def _start_time() -> float:
    """Until the first tick shows in the log."""
    started = perf_counter()
    with _start("log") as coach:
        line = coach.stdout.readline() if coach.stdout else b""
        seconds = perf_counter() - started
        coach.terminate()
    if not line:
        raise CoachError("the match did not start")
    return seconds


def _memory() -> float:
    """The resident size of all its processes, counting shared pages in each."""
    with _start("field") as coach:
        sleep(5)
        parent, total = psutil.Process(coach.pid), 0
        for process in (parent, *parent.children()):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        coach.terminate()
    return total / 1e6
