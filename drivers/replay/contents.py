"""Which vision source, geometry and snapshots a recording has, judged by its first seconds."""

from pathlib import Path
from typing import NamedTuple

from coach.errors import InputError
from coach.model.detections import Geometry
from drivers.recording import snapshots
from drivers.recording.log_file import Kind, LogReader
from drivers.vision import codec

# A league log holds the same play several times over. The first of these that it has is used.
SOURCES = (Kind.VISION, Kind.LEGACY_VISION, Kind.TRACKED)
LOOK_AHEAD = 4_000_000_000  # nanoseconds: SSL-Vision announces the field every 3 s
MOST_RECORDS = 10_000


class Contents(NamedTuple):
    source: Kind
    geometry: Geometry | None
    has_snapshots: bool  # ours, in a format that this version reads
    has_referee: bool


def read_contents(path: Path) -> Contents:
    kinds: set[int] = set()
    geometry, ours, refereed, began, seen = None, False, False, None, 0
    with LogReader(path) as reader:
        for record in reader:
            ours = ours or snapshots.is_ours(record)
            refereed = refereed or record.kind == Kind.REFEREE
            if record.kind in SOURCES:
                kinds.add(record.kind)
                if not geometry and record.kind != Kind.TRACKED:
                    geometry = codec.decode(record.payload, 0.0)[1]
            if kinds:
                began, seen = began or record.time, seen + 1
                if record.time - began > LOOK_AHEAD or seen > MOST_RECORDS:
                    break
    if not kinds and not ours:
        raise InputError(f"{path} holds no vision packets")
    source = next((kind for kind in SOURCES if kind in kinds), Kind.VISION)
    return Contents(source, geometry, ours, refereed)
