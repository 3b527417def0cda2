"""Whose code is running, kept in a mapped file so that it outlives a crash of the process."""

import ctypes
import mmap
from pathlib import Path

NOBODY = -1


class Turns(ctypes.Structure):
    _fields_ = (("count", ctypes.c_int64), ("seat", ctypes.c_int64), ("setting_up", ctypes.c_bool))

    def begin(self, seat: int, setting_up: bool = False) -> None:
        """Until `end`, any failure is this seat's. Setting up may take longer than a move."""
        self.count += 1
        self.seat, self.setting_up = seat, setting_up

    def end(self) -> None:
        self.begin(NOBODY)


def shared_turns(path: Path) -> Turns:
    """The turns in a file, which every process that maps it sees."""
    if not path.exists():
        path.write_bytes(Turns(seat=NOBODY))
    with path.open("r+b") as file:
        return Turns.from_buffer(mmap.mmap(file.fileno(), 0))
