"""Seeking in a gzipped file. The standard library starts from the top to go backwards."""

import io
import os
import zlib
from bisect import bisect_right
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

SPACING = 4 << 20  # uncompressed bytes between checkpoints, each of which takes about 50 kB
_CHUNK = 1 << 14
_GZIP = 31


class Checkpoint(NamedTuple):
    offset: int
    compressed_offset: int
    inflater: "zlib._Decompress"


class GzipReader(io.RawIOBase):
    """Readers of one file may share `checkpoints`. Damage reads as the end, and sets `broken`."""

    def __init__(self, file: BinaryIO, checkpoints: list[Checkpoint]) -> None:
        self.broken = False
        self._file = file
        self._checkpoints = checkpoints
        if not checkpoints:
            checkpoints.append(Checkpoint(0, 0, zlib.decompressobj(_GZIP)))
        self._restore(checkpoints[0])

    @property
    def unread(self) -> int:
        """Compressed bytes beyond those that have been looked at."""
        return os.fstat(self._file.fileno()).st_size - self._file.tell()

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._offset

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._inflate(len(view))
        view[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        """Only from the start of the file."""
        before = bisect_right(self._checkpoints, offset, key=lambda point: point.offset) - 1
        if not self._checkpoints[before].offset <= self._offset <= offset:
            self._restore(self._checkpoints[before])
        while self._offset < offset and self._inflate(min(offset - self._offset, SPACING)):
            pass
        return self._offset

    def close(self) -> None:
        self._file.close()
        super().close()

    def _restore(self, checkpoint: Checkpoint) -> None:
        self._offset, self._inflater = checkpoint.offset, checkpoint.inflater.copy()
        self._file.seek(checkpoint.compressed_offset)

    def _inflate(self, most: int) -> bytes:
        while True:
            inflater = self._inflater
            left = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
            chunk = left or self._file.read(_CHUNK)
            if inflater.eof and chunk:  # joined files hold several gzip members
                inflater = self._inflater = zlib.decompressobj(_GZIP)
            try:
                data = inflater.decompress(chunk, most)
            except zlib.error:
                self.broken = True
                return b""
            if data:
                break
            if not chunk:
                self.broken = not inflater.eof
                return b""
        self._offset += len(data)
        if self._offset >= self._checkpoints[-1].offset + SPACING:
            self._checkpoints.append(Checkpoint(self._offset, self._file.tell(), inflater.copy()))
        return data
