"""Where field matches are recorded, and how a recording ends."""

from collections import deque
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from coach.errors import InputError
from coach.snapshot import Snapshot
from drivers.recording import snapshots, spare
from drivers.recording.log_file import HEADER, Kind, LogReader, Record

DAMAGED_AT_MOST = 100  # records at the end of a file
GARBLED_AT_MOST = 100_000  # bytes, or a second or two; an older state could lack a goal
_LARGEST_STUB = 200  # bytes; a file this small may have been cut inside its header


class Ending(NamedTuple):
    snapshot: Snapshot
    time: int  # nanoseconds since 1970
    complete: bool  # the recorder saw the match end here; otherwise it may have gone on


def recordings_folder() -> Path:
    return user_data_path("coach", appauthor=False) / "recordings"


def default_recording_path() -> Path:
    """A name that no file has yet."""
    stamp = datetime.now().strftime("%Y-%m-%d_%H-%M-%S")
    names = (f"{stamp}.log" if number == 1 else f"{stamp}_{number}.log" for number in count(1))
    return next(path for name in names if not (path := recordings_folder() / name).exists())


def recordings() -> list[Path]:
    """Those in the default place, oldest first, empty ones too."""
    return sorted(recordings_folder().glob("*.log"), key=lambda path: path.stat().st_mtime)


def latest_recording() -> Path:
    """The newest recording in the default place that holds something."""
    found = [path for path in recordings() if path.stat().st_size > len(HEADER)]
    if not found:
        raise InputError(f"there is no recording in {recordings_folder()}")
    return found[-1]


def read_ending(path: Path) -> Ending | None:
    """The newest snapshot of a recording or its spare file. Whoever resumes must start halted."""
    endings = filter(None, (_last_in_log(path), _ending(spare.read(path))))
    return max(endings, key=lambda ending: (ending.time, ending.complete), default=None)


def _ending(record: Record | None) -> Ending | None:
    if not (record and (snapshot := snapshots.decode(record.payload))):
        return None
    return Ending(snapshot, record.time, bool(snapshots.notes_in(record.payload).get("last")))


def _last_in_log(path: Path) -> Ending | None:
    try:
        reader = LogReader(path)
    except InputError:
        if path.is_file() and path.stat().st_size <= _LARGEST_STUB:
            return None
        raise
    with reader:
        ours = filter(snapshots.is_ours, reader)
        newest = deque(((reader.offset, record) for record in ours), DAMAGED_AT_MOST)
        if reader.cut_short:
            newest.extend(_beyond_damage(reader, newest[-1][1].time if newest else 0))
        for offset, record in reversed(newest):
            if ending := _ending(record):
                if reader.cut_short and reader.garbled_after(offset) > GARBLED_AT_MOST:
                    raise InputError(f"{path} is damaged in the middle, so its last state is lost")
                return ending
    return None


def _beyond_damage(reader: LogReader, time: int) -> Iterator[tuple[int, Record]]:
    """The snapshots that lie behind a damaged record, each with its offset and stamped `time`."""
    tail = reader.tail()
    first, *pieces = tail.split(snapshots.PREFIX)
    offset = reader.offset - len(tail) + len(first)
    for piece in pieces:
        yield offset, Record(time, Kind.BLANK, snapshots.PREFIX + piece)
        offset += len(snapshots.PREFIX) + len(piece)
