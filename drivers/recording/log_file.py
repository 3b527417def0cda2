"""The league's log format: a header, then stamped datagrams. Plain or gzipped."""

import gzip
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple, Self

from coach.errors import InputError

MAGIC = b"SSL_LOG_FILE"
HEADER = MAGIC + struct.pack(">i", 1)
LARGEST_RECORD = 1 << 20
_HEAD = struct.Struct(">qii")


class Kind(IntEnum):
    UNKNOWN = 1  # other tools skip these, so our own records go here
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
    """Creates a log, never over an existing file. What has been flushed survives a kill."""

    def __init__(self, path: Path) -> None:
        self._file = gzip.GzipFile(path, "xb", 1) if _gzipped(path) else path.open("xb")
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

    def __init__(self, path: Path) -> None:
        try:
            self._file = gzip.GzipFile(path) if _gzipped(path) else path.open("rb")
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from error
        header = b""
        with suppress(OSError, EOFError, zlib.error):
            header = self._file.read(len(HEADER))
        if header != HEADER:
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
        with suppress(OSError, EOFError, zlib.error, struct.error):
            while True:
                if not (head := read(_HEAD.size)):
                    return
                time, kind, size = _HEAD.unpack(head)
                if kind == Kind.INDEX:
                    return
                if not 0 <= size <= LARGEST_RECORD or len(payload := read(size)) < size:
                    break
                self.offset += _HEAD.size + size
                yield Record(time, kind, payload)
        self.cut_short = True

    def seek(self, offset: int) -> None:
        """Go to an earlier value of `offset`."""
        self.offset = self._file.seek(offset)

    def close(self) -> None:
        self._file.close()
