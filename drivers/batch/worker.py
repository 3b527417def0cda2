"""A child process that does work, watched from outside so that no failure can hide."""

import os
import pickle
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from coach.errors import CoachError
from drivers.batch.child import SHOW_STACK, STACK_FILE, TURNS_FILE, Failure, Request
from drivers.batch.stall import Stall
from drivers.batch.turns import NOBODY, Turns

POLL = 0.1
SET_UP_SECONDS = 120.0  # enough to compile kernels or load a model
OWN_SECONDS = 600.0  # for this program's own code, between two turns
_START = "import sys, pathlib, drivers.batch.child as c; c.serve(pathlib.Path(sys.argv[1]))"
_GONE = object()


class Worker:
    def __init__(self, folder: Path | None = None) -> None:
        """Work is done with `folder` as the current one."""
        self._folder = folder
        self._scratch = tempfile.TemporaryDirectory(prefix="coach-", ignore_cleanup_errors=True)
        self._turns = Turns(Path(self._scratch.name, TURNS_FILE))
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: SimpleQueue[object] = SimpleQueue()
        self._lock = threading.RLock()
        self._closed = False

    @property
    def lost_its_process(self) -> bool:
        return self._process is not None and self._process.poll() is not None

    def ask(self, request: Request, patience: float) -> Any:
        """What the work returns, or a Failure. A turn may take `patience` seconds."""
        process = self._running()
        assert process.stdin
        with suppress(OSError):  # a process that has just died is noticed below
            pickle.dump(pickle.dumps(request), process.stdin)
            process.stdin.flush()
        stall = Stall(process.pid)
        while True:
            with suppress(Empty):
                answer = self._answers.get(timeout=POLL)
                return self._death(process, request) if answer is _GONE else answer
            limit = self._limit(patience)
            if stall.after(POLL, self._turns.count) > limit:
                return self._hang(process, request, limit)

    def close(self) -> None:
        """May be called from another thread, where `ask` then ends."""
        with self._lock:
            self._closed = True
            self._stop()
        self._scratch.cleanup()

    def _running(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise CoachError("the run was stopped")
            if self._process is None or self.lost_its_process:
                self._stop()
                self._turns.end()
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _START, self._scratch.name],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    cwd=self._folder,
                    env=_environment(),
                    start_new_session=True,
                )
                self._answers = SimpleQueue()
                pipe = (self._process.stdout, self._answers)
                threading.Thread(target=_collect, args=pipe, daemon=True).start()
            return self._process

    def _stop(self) -> None:
        with self._lock:
            if self._process and self._process.stdin:
                self._process.kill()
                self._process.wait()
                with suppress(OSError):
                    self._process.stdin.close()

    def _limit(self, patience: float) -> float:
        if self._turns.seat == NOBODY:
            return OWN_SECONDS
        return max(patience, SET_UP_SECONDS) if self._turns.setting_up else patience

    def _death(self, process: subprocess.Popen[bytes], request: Request) -> Failure:
        with suppress(subprocess.TimeoutExpired):
            process.wait(timeout=5)
        self._stop()
        reason = f"its process ended with status {process.returncode}{self._where(request)}"
        return Failure(self._turns.seat, reason, died=True)

    def _hang(self, process: subprocess.Popen[bytes], request: Request, limit: float) -> Failure:
        seat = self._turns.seat
        if SHOW_STACK:
            process.send_signal(SHOW_STACK)
            for _ in range(20):
                time.sleep(POLL)
                if self._where(request):
                    break
        self._stop()
        return Failure(seat, f"it hung, with no move for {limit:g} s{self._where(request)}")

    def _where(self, request: Request) -> str:
        """The innermost line of a user's file in the stack that the process left."""
        theirs = {Path(file).name for file in request.user_files}
        with suppress(OSError):
            stack = Path(self._scratch.name, STACK_FILE).read_text(errors="replace")
            for file, line in re.findall(r'File "(.*)", line (\d+)', stack):
                if Path(file).name in theirs:
                    return f", at line {line} of {Path(file).name}"
        return ""


def _environment() -> dict[str, str]:
    one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    search = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    return {**one_thread, **os.environ, "PYTHONPATH": search}


def _collect(pipe: IO[bytes], answers: SimpleQueue[object]) -> None:
    with pipe, suppress(EOFError, pickle.UnpicklingError, OSError):
        while True:
            answers.put(pickle.load(pipe))
    answers.put(_GONE)
