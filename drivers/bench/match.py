"""The match command as a user runs it: ticks, speed, start-up and memory."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil

from coach.errors import CoachError
from drivers.bench.figure import Figure
from drivers.views.options import has_display

COACH = (sys.executable, "-m", "tools")
_CLASSIC = ("--blue", "classic", "--yellow", "classic", "--seed", "1")


def measure(quick: bool) -> Iterator[Figure]:
    duration = 30 if quick else 300
    arguments = "--fast", "--view", "none", "--json", "--duration", str(duration)
    result = json.loads(run_coach(*_CLASSIC, *arguments)[1])
    yield Figure("classic's 2v2 tick, median", result["tick_ms"]["p50"], "ms", "at most 0.25")
    yield Figure("classic's 2v2 tick, p99", result["tick_ms"]["p99"], "ms", "at most 1")
    speed = duration / result["wall_seconds"]
    yield Figure("classic against itself with --fast", speed, "x real time", "at least 30")

    with TemporaryDirectory() as cache:
        first = _start_time(NUMBA_CACHE_DIR=cache)
    yield Figure("first start of the default match", first, "s", "at most 16")
    _start_time()  # the usual cache may be empty too
    tries = range(1 if quick else 3)
    yield Figure("coach --help", min(run_coach("--help")[0] for _ in tries), "s", "at most 0.3")
    yield Figure("a later start", min(_start_time() for _ in tries), "s", "at most 1")
    yield Figure("its memory without a window", _memory("log"), "MB", "under 250")
    yield Figure("its memory with the window", _memory("field"), "MB")


def launch(*command: str, **variables: str) -> subprocess.Popen[bytes]:
    """Without a display the window is drawn in memory, where it would give way to a text view."""
    quiet, video = subprocess.DEVNULL, {} if has_display() else {"SDL_VIDEODRIVER": "dummy"}
    environment = {**video, **os.environ, **variables}
    return subprocess.Popen(
        command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet, env=environment
    )


def run_coach(*arguments: str) -> tuple[float, bytes]:
    """The seconds that the command takes, and what it prints."""
    started = perf_counter()
    run = subprocess.run([*COACH, *arguments], capture_output=True, check=True)
    return perf_counter() - started, run.stdout


def _start(view: str, **variables: str) -> subprocess.Popen[bytes]:
    return launch(*COACH, "--seed", "1", "--view", view, **variables)


def _start_time(**variables: str) -> float:
    """Until the first tick shows in the log."""
    started = perf_counter()
    with _start("log", **variables) as coach:
        line = coach.stdout.readline() if coach.stdout else b""
        seconds = perf_counter() - started
        coach.terminate()
    if not line:
        raise CoachError("the match did not start")
    return seconds


def _memory(view: str) -> float:
    """The resident size of all its processes, counting shared pages in each."""
    with _start(view) as coach:
        sleep(5)
        parent, total = psutil.Process(coach.pid), 0
        for process in (parent, *parent.children()):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        coach.terminate()
    return total / 1e6
