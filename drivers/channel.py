"""Messages to and from a child process, without ever waiting for it."""

import atexit
import multiprocessing
import os
import pickle
import pkgutil
import select
import signal
import socket
import struct
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker
from pathlib import Path
from types import ModuleType
from typing import Any

DEFAULT_BACKLOG = 1_000_000  # bytes that may wait for a slow peer
ORPHAN_GRACE = 10.0  # seconds that a child has to finish once its parent is gone

_LENGTH = struct.Struct("<I")
_READ_SIZE = 1 << 16
_NICENESS = 5
_MAX_READS = 64  # in one call, so that a flood cannot hold the reader
# A terminal sends these to all of our processes. Only the parent acts on them.
_IGNORED = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGBREAK")
    if hasattr(signal, name)
]


class Channel:
    """One end of a two-way stream of picklable messages. `select` can wait on it."""

    def __init__(self, stream: socket.socket, backlog: int = DEFAULT_BACKLOG) -> None:
        self.closed = False  # all that the peer sent has been read and it is gone, or we closed
        self.dropped = 0
        self._stream, self._backlog = stream, backlog
        self._outgoing, self._incoming = bytearray(), bytearray()
        stream.setblocking(False)
        if stream.family == socket.AF_INET:  # as on Windows
            stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def fileno(self) -> int:
        return self._stream.fileno()

    @property
    def backed_up(self) -> bool:
        """Whether the peer is behind, so that news which soon goes stale is better skipped."""
        self._push()
        return bool(self._outgoing)

    def send(self, message: object) -> bool:
        """False if the message was dropped, whole, because the peer is gone or far behind."""
        self._push()
        if len(self._outgoing) > self._backlog:
            self.dropped += 1
            return False
        data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        self._outgoing += _LENGTH.pack(len(data)) + data
        return self._push()

    def receive(self, timeout: float = 0.0) -> list[Any]:
        """Every message that has arrived, oldest first. Waits up to `timeout` for the first."""
        deadline = time.monotonic() + timeout
        while True:
            self._push()
            messages = self._pull()
            left = deadline - time.monotonic()
            if messages or self.closed or left <= 0:
                return messages
            select.select([self._stream], [self._stream] if self._outgoing else [], [], left)

    def flush(self, timeout: float) -> None:
        """Wait up to `timeout` for the peer to take what is still to be sent."""
        deadline = time.monotonic() + timeout
        while self._push() and self._outgoing and (left := deadline - time.monotonic()) > 0:
            select.select([], [self._stream], [], left)

    def close(self, timeout: float = 1.0) -> None:
        self.flush(timeout)
        self.closed = True
        self._outgoing.clear()
        self._stream.close()

    def _push(self) -> bool:
        try:
            if self._outgoing:
                del self._outgoing[: self._stream.send(self._outgoing)]
        except BlockingIOError:
            pass
        except OSError:
            self._outgoing.clear()
            return False
        return True

    def _pull(self) -> list[Any]:
        incoming = self._incoming
        for _ in range(0 if self.closed else _MAX_READS):
            try:
                data = self._stream.recv(_READ_SIZE)
            except BlockingIOError:
                break
            except OSError:
                data = b""
            if not data:
                self.closed = True
                break
            incoming += data
            if len(data) < _READ_SIZE and len(incoming) >= self._first_end():
                break  # asking again would only delay the message
        messages = []
        while len(incoming) >= (end := self._first_end()):
            messages.append(pickle.loads(incoming[_LENGTH.size : end]))
            del incoming[:end]
        return messages

    def _first_end(self) -> int:
        """How many bytes must have arrived for the oldest message to be whole, as far as known."""
        known = len(self._incoming) >= _LENGTH.size
        return _LENGTH.size + (int(_LENGTH.unpack_from(self._incoming)[0]) if known else 0)


class Child(Channel):
    """Runs `body(channel, *arguments)` in a new process, and is our end of that channel.

    `body` is a function of an importable module, or "module:function" to spare us the import.
    It should return once `channel.closed`, which is also how it learns that the parent died.
    Unless it is `urgent`, it gives way to the parent when cores are short.
    """

    def __init__(
        self,
        body: Callable[..., object] | str,
        *arguments: object,
        backlog: int = DEFAULT_BACKLOG,
        urgent: bool = False,
    ) -> None:
        ours, theirs = socket.socketpair()
        super().__init__(ours, backlog)
        self.process = multiprocessing.get_context("spawn").Process(
            target=_run_child, args=(body, theirs, backlog, urgent, arguments)
        )
        with theirs, _signals_held(), _users_program_hidden():
            self.process.start()
        atexit.register(self.close)

    def close(self, timeout: float = 3.0) -> None:
        """Tell the child to end, and kill it if it has not after `timeout`."""
        self.finish(timeout)

    def finish(self, timeout: float = 3.0) -> list[Any]:
        """Like `close`, returning the child's last messages."""
        atexit.unregister(self.close)
        deadline, last = time.monotonic() + timeout, []
        self.flush(timeout)
        try:
            self._stream.shutdown(socket.SHUT_WR)
        except OSError:
            self.closed = True
        while not self.closed and (left := deadline - time.monotonic()) > 0:
            last += self.receive(left)
        super().close(0.0)
        self.process.join(max(deadline - time.monotonic(), 0.0))
        self.process.kill()
        self.process.join()
        return last

    def __enter__(self) -> "Child":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


@contextmanager
def _users_program_hidden() -> Iterator[None]:
    """Keeps a child from running the user's script again, or taking their `drivers` for ours."""
    main, path, program = sys.modules["__main__"], sys.path, Path(__file__).resolve().parents[1]

    def hides_ours(entry: str) -> bool:
        folder = Path(entry).resolve()
        return folder != program and any(
            (folder / name).exists() for name in ("drivers", "drivers.py", "tools", "tools.py")
        )

    sys.modules["__main__"], sys.path = ModuleType("__main__"), sorted(path, key=hides_ours)
    try:
        yield
    finally:
        sys.modules["__main__"], sys.path = main, path


@contextmanager
def _signals_held() -> Iterator[None]:
    """A child inherits this, so the terminal cannot end it while it is still importing."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it would let some signals through again
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, _IGNORED)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _run_child(
    body: Callable[..., object] | str,
    stream: socket.socket,
    backlog: int,
    urgent: bool,
    arguments: tuple[object, ...],
) -> None:
    for number in _IGNORED:
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    channel = Channel(stream, backlog)
    function = pkgutil.resolve_name(body) if isinstance(body, str) else body
    if not urgent and sys.platform != "win32":
        os.nice(_NICENESS)
    try:
        function(channel, *arguments)
    finally:
        channel.close()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        time.sleep(ORPHAN_GRACE)
        os._exit(1)
