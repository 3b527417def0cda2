"""Our own record in a log: one tick's snapshot, as compressed JSON."""

import json
import zlib
from functools import cache

from pydantic import ConfigDict, TypeAdapter

from coach.model.drawing import MOST_SHAPES, Shading
from coach.snapshot import Snapshot
from drivers.plain_data import LARGEST, plain
from drivers.recording.log_file import LARGEST_RECORD, Kind, Record

SIGNATURE = b"COACH"
PREFIX = SIGNATURE + bytes([1])  # the version
LARGEST_RADIUS = 0.25  # of a robot or the ball; views make images of that size


def storable(snapshot: Snapshot) -> Snapshot:
    """Without shadings, which are functions."""
    teams = []
    for report in snapshot.teams:
        shapes = [shape for shape in report.shapes[:MOST_SHAPES] if type(shape) is not Shading]
        teams.append(report._replace(shapes=tuple(shapes)))
    return snapshot._replace(teams=tuple(teams))


def encode(snapshot: Snapshot) -> bytes:
    """Takes a `storable` snapshot. Its scene's time is left to the record's stamp."""
    timeless = snapshot.scene._replace(time=0.0)
    data = plain(snapshot._replace(scene=timeless, field=None))  # type: ignore[arg-type]
    data["field"] = snapshot.field.model_dump()
    for shape in (shape for report in data["teams"] for shape in report["shapes"]):
        # A strategy may have put anything in these.
        shape.update({key: str(shape[key]) for key in ("text", "colour", "layer") if key in shape})
    text = json.dumps(data, separators=(",", ":")).encode()
    if len(text) > LARGEST_RECORD:
        for report in data["teams"]:
            report["shapes"] = []
        text = json.dumps(data).encode()
    return PREFIX + zlib.compress(text, 1)


def is_ours(record: Record) -> bool:
    return record.kind == Kind.BLANK and record.payload.startswith(PREFIX)


def decode(payload: bytes) -> Snapshot | None:
    """None if the record is damaged, or holds what no match can."""
    try:
        inflater = zlib.decompressobj()
        text = inflater.decompress(payload[len(PREFIX) :], LARGEST_RECORD)
        snapshot = _adapter().validate_python(json.loads(text))
    except (zlib.error, ValueError, RecursionError):
        return None
    return snapshot if inflater.eof and _possible(snapshot) else None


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
