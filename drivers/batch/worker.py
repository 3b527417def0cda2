"""A loky process that plays matches. If it hangs or dies, we name the entrant and its line."""

import os
import re
import threading
from collections.abc import Collection
from concurrent.futures import Future, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import loky

from coach.errors import CoachError
from drivers.batch import child
from drivers.batch.child import NOTES_FILE, SHOW_STACK, STACK_FILE, TURNS_FILE, Failure, Work
from drivers.batch.dependencies import Note, read_notes
from drivers.batch.stall import Stall
from drivers.batch.turns import NOBODY, shared_turns
from drivers.new_file import writing

POLL = 0.1
SET_UP_SECONDS = 120.0  # enough to compile kernels or load a model
OWN_SECONDS = 600.0  # for this program's own code, between two turns
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONSAFEPATH": "1",  # a user's random.py must not replace Python's
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",  # loky would take a large model for a leak
}


class Worker:
    def __init__(self, user_files: Collection[str], folder: Path = Path()) -> None:
        """`folder` is the process's current folder, from which `user_files` are named."""
        self.crashed = False  # the next call starts a new process
        self._user_files, self._folder = tuple(user_files), folder.resolve()
        with writing(Path("a temporary file")):
            self._temporary = TemporaryDirectory(prefix="coach-", ignore_cleanup_errors=True)
            self._scratch = Path(self._temporary.name)
            self._turns = shared_turns(self._scratch / TURNS_FILE)
        self._pool: Any = None
        self._lock = threading.Lock()
        self._closed = False

    def run(self, work: Work, patience: float) -> Any:
        """What `work` returns, or a Failure. Each turn may take `patience` seconds."""
        try:
            pid = self._submit(os.getpid).result()
            future = self._submit(child.run, work, self._scratch)
            stall = Stall(pid)
            while not wait([future], POLL).done:
                seat, limit = self._turns.seat, self._limit(patience)
                if stall.after(POLL, self._turns.count) > limit:
                    if SHOW_STACK:
                        os.kill(pid, SHOW_STACK)
                        for _ in range(20):
                            if self._users_line() or wait([future], POLL).done:
                                break
                    return self._fail(seat, f"it hung, with no move for {limit:g} s", died=False)
            return future.result()
        except loky.BrokenProcessPool as error:
            code = re.search(r"\((-?\d+)\)\}", str(error))  # loky gives none on Windows
            status = f" with status {code[1]}" if code else ""
            return self._fail(self._turns.seat, f"its process ended{status}", died=True)

    def notes(self) -> frozenset[Note]:
        """What users' code has read and written so far, also in processes that have crashed."""
        return read_notes(self._scratch / NOTES_FILE)

    def close(self) -> None:
        """May be called from another thread, where `run` then raises."""
        self._closed = True
        self._kill()
        self._temporary.cleanup()

    def _submit(self, *call: object) -> Future[Any]:
        with self._lock:
            if self._closed:
                raise CoachError("the run was stopped")
            if not self._pool:
                self.crashed = False
                self._turns.end()
                place = (self._scratch, self._folder, os.getpid(), self._user_files)
                self._pool = loky.ProcessPoolExecutor(
                    1, initializer=child.start, initargs=place, env=_ENVIRONMENT
                )
            return self._pool.submit(*call)  # type: ignore[no-any-return]

    def _kill(self) -> None:
        with self._lock:
            if self._pool:
                self._pool.shutdown(kill_workers=True)
            self._pool = None

    def _limit(self, patience: float) -> float:
        if self._turns.seat == NOBODY:
            return OWN_SECONDS
        return max(patience, SET_UP_SECONDS) if self._turns.setting_up else patience

    def _fail(self, seat: int, reason: str, died: bool) -> Failure:
        self._kill()
        self.crashed = True
        return Failure(seat, reason + self._users_line(), died)

    def _users_line(self) -> str:
        """The innermost line of a user's file in the stack that the process left."""
        theirs, stack = {Path(file).name for file in self._user_files}, self._scratch / STACK_FILE
        text = stack.read_text(errors="replace") if stack.exists() else ""
        for file, line in re.findall(r'File "(.*)", line (\d+)', text):
            if Path(file).name in theirs:
                return f", at line {line} of {Path(file).name}"
        return ""
