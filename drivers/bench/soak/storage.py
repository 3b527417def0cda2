"""A disk that has no room for a recording to grow."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from drivers.recording import spare

_STEP = 1000  # bytes; the limit is a multiple, so it cuts a record short and then stays put


@contextmanager
def full_disk(recording: Path | None) -> Iterator[None]:
    """The system refuses this process's writes. Windows has no such limit."""
    if recording is None or sys.platform == "win32":
        yield
        return
    import resource

    size = max(recording.stat().st_size, spare.SIZE)
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size + -size % _STEP, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
