"""The code that runs inside a worker's process."""

import faulthandler
import os
import signal
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from coach.errors import CoachError
from coach.failure import describe_failure
from drivers.batch.dependencies import Watcher
from drivers.batch.turns import Turns, shared_turns

SHOW_STACK: int | None = getattr(signal, "SIGUSR1", None)  # Windows has no such signal
TURNS_FILE, STACK_FILE, NOTES_FILE = "turns", "stack", "notes"

Work = Callable[[Turns], Any]


class Failure(NamedTuple):
    seat: int
    reason: str
    died: bool = False


def start(scratch: Path, folder: Path, parent: int, user_files: tuple[str, ...]) -> None:
    """Prepare the process to work in `folder`, and to leave its stack in `scratch` if it fails."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    os.chdir(folder)
    os.dup2(2, 1)  # what entrants print stays out of the JSON on standard output
    stack = os.open(scratch / STACK_FILE, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    faulthandler.enable(stack, all_threads=False)
    if SHOW_STACK:
        faulthandler.register(SHOW_STACK, stack, all_threads=False)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
    if any(name.lower().endswith(".py") for name in user_files):
        give_up = partial(_give_up, shared_turns(scratch / TURNS_FILE))
        Watcher(scratch / NOTES_FILE, user_files, give_up).install()


def run(work: Work, scratch: Path) -> Any:
    """What `work` returns, or a Failure that names the seat whose turn it was."""
    turns = shared_turns(scratch / TURNS_FILE)
    try:
        return work(turns)
    except BaseException as error:
        reason = str(error) if isinstance(error, CoachError) else describe_failure(error)
        return Failure(turns.seat, reason)
    finally:
        turns.end()


def _give_up(turns: Turns) -> None:
    """End the process with the blame on nobody."""
    turns.end()
    os._exit(1)


def _exit_with(parent: int) -> None:
    try:
        psutil.Process(parent).wait()
    finally:
        os._exit(0)
