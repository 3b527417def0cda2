"""Where field matches are recorded, and what a recording says about resuming one."""

from collections import deque
from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from coach.errors import InputError
from coach.referee.state import GameState
from drivers.recording import snapshots
from drivers.recording.log_file import LogReader

DAMAGED_AT_MOST = 100  # records at the end of a file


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
        ending = deque(filter(snapshots.is_ours, reader), DAMAGED_AT_MOST)
    for record in reversed(ending):
        if snapshot := snapshots.decode(record.payload):
            return snapshot.game
    raise InputError(f"{path} holds no match state that this version of coach can read")
