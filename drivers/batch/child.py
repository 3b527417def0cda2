"""The process that plays matches. Requests and answers are pickles on its standard streams."""

import faulthandler
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO, NamedTuple

from coach.errors import CoachError
from coach.failure import describe_failure
from drivers.batch.turns import Turns

SHOW_STACK: int | None = getattr(signal, "SIGUSR1", None)  # Windows has no such signal
TURNS_FILE, STACK_FILE = "turns", "stack"


class Request(NamedTuple):
    work: Callable[[Turns], Any]
    user_files: tuple[str, ...]


class Failure(NamedTuple):
    seat: int
    reason: str
    died: bool = False


def serve(folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    source, answers = _take_streams()
    turns = Turns(folder / TURNS_FILE)
    stack = os.open(folder / STACK_FILE, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    faulthandler.enable(stack, all_threads=False)
    if SHOW_STACK:
        faulthandler.register(SHOW_STACK, stack, all_threads=False)
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(source, requests), daemon=True).start()
    while True:
        pickle.dump(_answer(requests.get(), turns), answers)
        answers.flush()


def _take_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes from entrants: what they print goes to standard error."""
    source, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return source, answers


def _listen(source: BinaryIO, requests: SimpleQueue[bytes]) -> None:
    try:
        while True:
            requests.put(pickle.load(source))
    finally:
        os._exit(0)  # the parent has gone, so nobody wants the match in progress


def _answer(message: bytes, turns: Turns) -> object:
    try:
        request: Request = pickle.loads(message)
        _forget_modules(request.user_files)
        return request.work(turns)
    except BaseException as error:
        reason = str(error) if isinstance(error, CoachError) else describe_failure(error)
        return Failure(turns.seat, reason)
    finally:
        turns.end()


def _forget_modules(files: tuple[str, ...]) -> None:
    """Globals in users' modules must not carry over, or results would depend on the order."""
    paths = {str(Path(file).resolve()) for file in files}
    for name, module in list(sys.modules.items()) if paths else ():
        if getattr(module, "__dict__", {}).get("__file__") in paths:
            del sys.modules[name]
