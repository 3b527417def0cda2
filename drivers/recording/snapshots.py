"""Our own record in a log: one tick's snapshot, as compressed JSON.

Fields are stored by name and read back by their annotations. A field that has a default may be
added to `Snapshot`, or to anything in it, with no change here.
"""

import json
import zlib
from functools import cache
from math import isfinite
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from coach.model.drawing import MOST_SHAPES, Shading
from coach.snapshot import Snapshot
from drivers.plain_data import LARGEST, plain
from drivers.recording.log_file import LARGEST_RECORD, Kind, Record

SIGNATURE = b"COACH"
PREFIX = SIGNATURE + bytes([1])  # the version
NOTES = "recording"  # the key for what is about the recording, and no part of the snapshot
LARGEST_RADIUS = 0.25  # of a robot or the ball; views make images of that size


def storable(snapshot: Snapshot) -> Snapshot:
    """Without shadings, which are functions."""
    teams = []
    for report in snapshot.teams:
        shapes = [shape for shape in report.shapes[:MOST_SHAPES] if type(shape) is not Shading]
        teams.append(report._replace(shapes=tuple(shapes)))
    return snapshot._replace(teams=tuple(teams))


def encode(snapshot: Snapshot, notes: dict[str, Any] | None = None) -> bytes:
    """Takes a `storable` snapshot. `notes` are plain data, for `notes_in`."""
    data, time = plain(snapshot), snapshot.scene.time
    data["scene"]["time"] = round(float(time), 6) if isfinite(time) else 0.0
    for shape in (shape for report in data["teams"] for shape in report["shapes"]):
        # A strategy may have put anything in these.
        shape.update({key: str(shape[key]) for key in ("text", "colour", "layer") if key in shape})
    if notes:
        data[NOTES] = notes
    text = json.dumps(data, separators=(",", ":")).encode()
    if len(text) > LARGEST_RECORD:
        for report in data["teams"]:
            report["shapes"] = []
        text = json.dumps(data, separators=(",", ":")).encode()
    return PREFIX + zlib.compress(text, 1)


def is_ours(record: Record) -> bool:
    return record.kind == Kind.BLANK and record.payload.startswith(PREFIX)


def decode(payload: bytes) -> Snapshot | None:
    """None if the record is damaged, or holds what no match can."""
    data = _unpack(payload)
    data.pop(NOTES, None)
    try:
        snapshot = _adapter().validate_python(data)
    except (ValueError, RecursionError):
        return None
    return snapshot if _possible(snapshot) else None


def notes_in(payload: bytes) -> dict[str, Any]:
    notes = _unpack(payload).get(NOTES)
    return notes if isinstance(notes, dict) else {}


def _unpack(payload: bytes) -> dict[str, Any]:
    try:
        inflater = zlib.decompressobj()
        data = json.loads(inflater.decompress(payload[len(PREFIX) :], LARGEST_RECORD))
    except (zlib.error, ValueError, RecursionError):
        return {}
    return data if inflater.eof and isinstance(data, dict) else {}


def _possible(snapshot: Snapshot) -> bool:
    game, radii = snapshot.game, (snapshot.robot_radius, snapshot.ball_radius)
    counts = (*game.score, *game.fouls, *game.yellow_cards, game.stalls)
    return (
        all(0 < radius <= LARGEST_RADIUS for radius in radii)
        and all(abs(robot.heading) <= LARGEST for robot in snapshot.scene.robots)
        and all(0 <= count < 2**32 for count in counts)  # as in a Referee packet
        and 1 <= game.half <= 4
        and 0 <= game.clock <= LARGEST
    )


@cache
def _adapter() -> TypeAdapter[Snapshot]:
    return TypeAdapter(Snapshot, config=ConfigDict(allow_inf_nan=False))
