"""Where field matches are recorded, and what a recording says about resuming one."""

from collections import deque
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from coach.errors import InputError
from coach.referee.state import GameState
from drivers.recording import snapshots
from drivers.recording.log_file import LogReader

DAMAGED_AT_MOST = 100  # records at the end of a file
GARBLED_AT_MOST = 100_000  # bytes, or a second or two; an older state could lack a goal


def recordings_folder() -> Path:
    return user_data_path("coach", appauthor=False) / "recordings"


def default_recording_path() -> Path:
    """A name that no file has yet."""
    stamp = datetime.now().strftime("%Y-%m-%d_%H-%M-%S")
    names = (f"{stamp}.log" if number == 1 else f"{stamp}_{number}.log" for number in count(1))
    return next(path for name in names if not (path := recordings_folder() / name).exists())


def latest_recording() -> Path:
    """The newest recording in the default place. Ask before starting another."""
    found = [path for path in recordings_folder().glob("*.log") if path.stat().st_size]
    if not found:
        raise InputError(f"there is no recording in {recordings_folder()}")
    return max(found, key=lambda path: path.stat().st_mtime)


def last_game_state(path: Path) -> GameState:
    """The state as last recorded. Whoever resumes from it must start halted."""
    with LogReader(path) as reader:
        ours = filter(snapshots.is_ours, reader)
        ending = deque(((reader.offset, record.payload) for record in ours), DAMAGED_AT_MOST)
        if reader.cut_short:
            ending.extend(_beyond_damage(reader))
        for offset, payload in reversed(ending):
            if snapshot := snapshots.decode(payload):
                if reader.cut_short and reader.garbled_after(offset) > GARBLED_AT_MOST:
                    raise InputError(f"{path} is damaged in the middle, so its last state is lost")
                return snapshot.game
    raise InputError(f"{path} holds no match state that this version of coach can read")


def _beyond_damage(reader: LogReader) -> Iterator[tuple[int, bytes]]:
    """(offset, payload) of the snapshots that lie behind a damaged record."""
    tail = reader.tail()
    first, *pieces = tail.split(snapshots.PREFIX)
    offset = reader.offset - len(tail) + len(first)
    for piece in pieces:
        yield offset, snapshots.PREFIX + piece
        offset += len(snapshots.PREFIX) + len(piece)
