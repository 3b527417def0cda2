"""The league's log format: a header, then stamped datagrams. Plain or gzipped."""

import gzip
import os
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple, Self

from coach.errors import InputError
from drivers.new_file import claim

MAGIC = b"SSL_LOG_FILE"
HEADER = MAGIC + struct.pack(">i", 1)
LARGEST_RECORD = 1 << 20
_HEAD = struct.Struct(">qii")
_GZIP = 31  # asks zlib for a gzip header
_SPACING = 1 << 20  # uncompressed bytes between the seek points of a gzipped file
_DAMAGE = (OSError, EOFError, zlib.error, struct.error)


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
        self._file = path.open("wb", buffering=0)
        self._packer = zlib.compressobj(1, wbits=_GZIP) if _gzipped(path) else None
        self._waiting = bytearray(HEADER)
        self._refused = b""  # by a full disk; it is tried again, so the file has no hole

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def write(self, record: Record) -> None:
        self._waiting += _HEAD.pack(record.time, record.kind, len(record.payload)) + record.payload
        if len(self._waiting) > LARGEST_RECORD:
            self.flush()

    def flush(self) -> None:
        if data := bytes(self._waiting):
            self._waiting.clear()
            if self._packer:
                data = self._packer.compress(data) + self._packer.flush(zlib.Z_SYNC_FLUSH)
            self._refused += data
        while self._refused:
            self._refused = self._refused[self._file.write(self._refused) :]

    def sync(self) -> None:
        os.fsync(self._file.fileno())

    def close(self) -> None:
        with self._file:
            self.flush()
            if self._packer:
                self._refused, self._packer = self._packer.flush(), None
                self.flush()


class LogReader:
    """Iterates over a log's records, as far as they are whole. A name ending in .gz is gzipped."""

    def __init__(self, path: Path, twin: "LogReader | None" = None) -> None:
        """To seek quickly in a gzipped file, name a `twin` that reads it through meanwhile."""
        try:
            self._raw = path.open("rb")
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from error
        self._file: Any = gzip.GzipFile(fileobj=self._raw) if _gzipped(path) else self._raw
        self._indexed: Any = None  # this reader's means of seeking
        self._to_index: Any = None  # its twin's, whose index grows as this reader goes
        if twin and _gzipped(path):
            from indexed_gzip import IndexedGzipFile  # slow to import

            indexed = IndexedGzipFile(str(path), spacing=_SPACING, buffer_size=_SPACING)
            self._indexed, twin._to_index = indexed, indexed.raw
        header = b""
        with suppress(*_DAMAGE):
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
        with suppress(*_DAMAGE):
            if self._indexed:
                with suppress(OSError):  # it gives up well before damage; gzip reads up to it
                    yield from self._records(self._indexed)
                    return
            yield from self._records(self._file)
            return
        self.cut_short = True

    def seek(self, offset: int) -> None:
        """Go to a value once seen in `offset`."""
        self.offset = offset

    def tail(self) -> bytes:
        """Skip to the end, and return the last megabytes that follow the last whole record."""
        tail = bytearray()
        with suppress(*_DAMAGE):
            self._file.seek(self.offset)
            while chunk := self._file.read1(LARGEST_RECORD):
                self.offset += len(chunk)
                tail += chunk
                del tail[: -2 * LARGEST_RECORD]
        return bytes(tail)

    def garbled_after(self, offset: int) -> int:
        """After `tail`: the bytes past `offset` of a gzipped file, in which damage spreads."""
        unread = os.fstat(self._raw.fileno()).st_size - self._raw.tell()
        return 0 if self._file is self._raw else self.offset - offset + unread

    def close(self) -> None:
        self._raw.close()
        if self._indexed:
            self._indexed.close()

    def _records(self, file: Any) -> Iterator[Record]:
        file.seek(self.offset)
        indexed_to = self.offset
        while head := file.read(_HEAD.size):
            time, kind, size = _HEAD.unpack(head)
            whole = 0 <= size <= LARGEST_RECORD and len(payload := file.read(size)) == size
            # The index comes last. One flipped bit gives a vision record its type.
            if kind == Kind.INDEX and not (whole and file.peek(1)):
                return
            if not whole:
                raise EOFError
            self.offset += _HEAD.size + size
            if self._to_index and self.offset > indexed_to + _SPACING:
                indexed_to, back = self.offset, self._to_index.tell()
                with suppress(OSError):
                    self._to_index.seek(indexed_to)
                self._to_index.seek(back)
            yield Record(time, kind, payload)
