"""A small file beside a recording, which keeps the newest score when the disk is full.

Its room is taken when the recording begins, and it is only ever written over in place.
"""

import struct
from contextlib import suppress
from pathlib import Path

from drivers.recording.log_file import Kind, Record

SIZE = 16_384
_STAMP = struct.Struct(">q")


def spare_path(recording: Path) -> Path:
    return recording.with_name(f"{recording.name}.last")


def reserve(recording: Path) -> None:
    with suppress(OSError):
        if recording.is_file():
            spare_path(recording).write_bytes(bytes(SIZE))


def write(recording: Path, record: Record) -> None:
    with suppress(OSError), spare_path(recording).open("r+b") as file:
        file.write(_STAMP.pack(record.time) + record.payload)


def read(recording: Path) -> Record | None:
    """Its payload is followed by padding, and is no snapshot unless one was written."""
    with suppress(OSError, struct.error), spare_path(recording).open("rb") as file:
        return Record(_STAMP.unpack(file.read(_STAMP.size))[0], Kind.BLANK, file.read(4 * SIZE))
    return None


def remove(recording: Path) -> None:
    with suppress(OSError):
        spare_path(recording).unlink()
