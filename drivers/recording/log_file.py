"""The league's log format: a header, then stamped datagrams. Plain or gzipped."""

import gzip
import io
import struct
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from coach.errors import InputError
from drivers.new_file import claim
from drivers.recording.gzip_reader import Checkpoint, GzipReader

MAGIC = b"SSL_LOG_FILE"
HEADER = MAGIC + struct.pack(">i", 1)
LARGEST_RECORD = 1 << 20
_HEAD = struct.Struct(">qii")


class Kind(IntEnum):
    BLANK = 0  # readers must skip these, so our own records go here
    LEGACY_VISION = 2
    REFEREE = 3
    VISION = 4
    TRACKED = 5
    INDEX = 6


class Record(NamedTuple):
    time: int  # of arrival, in nanoseconds since 1970
    kind: int
    payload: bytes


def _gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


class LogWriter:
    """Creates a log, never over another file's data. What has been flushed survives a kill."""

    def __init__(self, path: Path) -> None:
        claim(path)
        self._file = gzip.GzipFile(path, "wb", 1) if _gzipped(path) else path.open("wb")
        self._file.write(HEADER)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def write(self, record: Record) -> None:
        time, kind, payload = record
        self._file.write(_HEAD.pack(time, kind, len(payload)) + payload)

    def flush(self) -> None:
        self._file.flush()

    def close(self) -> None:
        self._file.close()


class LogReader:
    """Iterates over a log's records, as far as they are whole. A name ending in .gz is gzipped."""

    def __init__(self, path: Path, twin: "LogReader | None" = None) -> None:
        """A `twin` reads the same file, and shares what it has learnt about seeking in it."""
        self._checkpoints: list[Checkpoint] = twin._checkpoints if twin else []
        try:
            file = path.open("rb")
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from error
        self._gzip = GzipReader(file, self._checkpoints) if _gzipped(path) else None
        self._file = io.BufferedReader(self._gzip, 1 << 16) if self._gzip else file
        if self._file.read(len(HEADER)) != HEADER:
            self.close()
            raise InputError(
                f"{path} is not an SSL log file of version 1 "
                "(a log's name must end in .gz if, and only if, it is gzipped)"
            )
        self.offset = len(HEADER)  # of the next record, in uncompressed bytes
        self.cut_short = False  # reading ended at a partial or damaged record

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Record]:
        read = self._file.read
        with suppress(OSError, struct.error):
            while True:
                if not (head := read(_HEAD.size)):
                    self.cut_short = bool(self._gzip and self._gzip.broken)
                    return
                time, kind, size = _HEAD.unpack(head)
                whole = 0 <= size <= LARGEST_RECORD and len(payload := read(size)) == size
                # The index comes last. One flipped bit gives a vision record its type.
                if kind == Kind.INDEX and not (whole and len(self._file.peek(1)) > 0):
                    return
                if not whole:
                    break
                self.offset += _HEAD.size + size
                yield Record(time, kind, payload)
        self.cut_short = True

    def seek(self, offset: int) -> None:
        """Go to a value once seen in `offset`."""
        self.offset = self._file.seek(offset)

    def tail(self) -> bytes:
        """Skip to the end, and return the last of what follows the last whole record."""
        self._file.seek(self.offset)
        chunks = deque(iter(partial(self._file.read, LARGEST_RECORD), b""), 2)
        self.offset = self._file.tell()
        return b"".join(chunks)

    def garbled_after(self, offset: int) -> int:
        """After `tail`: the bytes past `offset` of a gzipped file, in which damage spreads."""
        return self.offset - offset + self._gzip.unread if self._gzip else 0

    def close(self) -> None:
        self._file.close()
