"""Whose code is running, kept in a mapped file so that it outlives a crash of the process."""

import mmap
from pathlib import Path

NOBODY = -1
_COUNT, _SEAT, _SETTING_UP = range(3)
_SIZE = 3 * 8


class Turns:
    def __init__(self, path: Path | None = None) -> None:
        """Without a file, only this process sees the turns."""
        memory = mmap.mmap(-1, _SIZE)
        if path:
            with path.open("a+b") as file:
                if not file.tell():
                    file.write(bytes(_SIZE))
                    file.flush()
                memory = mmap.mmap(file.fileno(), _SIZE)
        self._words = memoryview(memory).cast("q")
        self.end()

    def begin(self, seat: int, setting_up: bool = False) -> None:
        """Until `end`, any failure is this seat's. Setting up may take longer than a move."""
        words = self._words
        words[_COUNT] += 1
        words[_SEAT] = seat
        words[_SETTING_UP] = setting_up

    def end(self) -> None:
        self.begin(NOBODY)

    @property
    def count(self) -> int:
        return self._words[_COUNT]

    @property
    def seat(self) -> int:
        return self._words[_SEAT]

    @property
    def setting_up(self) -> bool:
        return bool(self._words[_SETTING_UP])
