"""The tracked world as CSV."""

import sys
from collections.abc import Iterator
from io import TextIOWrapper
from math import inf
from pathlib import Path

from coach.model.scene import Scene
from coach.settings import Settings
from drivers.new_file import claim_export, whole_file
from drivers.recording.log_file import Kind, LogReader
from drivers.replay.contents import read_contents
from drivers.replay.tracking import LogTracker
from drivers.terminal_text import printable

HEADER = "t,object,x,y,heading,vx,vy\n"


def export(path: Path, out: Path, settings: Settings, overwrite: bool) -> None:
    source = read_contents(path).source
    claim_export(out, path, overwrite)
    frames = 0
    with (
        LogReader(path) as reader,
        whole_file(out) as file,
        TextIOWrapper(file, encoding="utf-8", newline="") as table,
    ):
        table.write(HEADER)
        for scene in scenes(reader, source, settings):
            table.writelines(rows(scene))
            frames += 1
    ending = " The recording is cut short or damaged after that." if reader.cut_short else ""
    print(printable(f"Wrote {frames:,} frames to {out}.{ending}"), file=sys.stderr)


def scenes(reader: LogReader, source: Kind, settings: Settings) -> Iterator[Scene]:
    tracker = LogTracker(settings, source)
    for record in reader:
        if record.kind == source and (scene := tracker.feed(record.payload, record.time / 1e9)):
            yield scene
    if scene := tracker.finish():
        yield scene


def rows(scene: Scene) -> Iterator[str]:
    ball = scene.ball
    things = [("ball", ball.position, 0.0, ball.velocity)] if ball.unseen < inf else []
    things += [(bot.name, bot.position, bot.heading, bot.velocity) for bot in scene.robots]
    for name, (x, y), heading, (vx, vy) in things:
        yield f"{scene.time:.6f},{name},{x:.5f},{y:.5f},{heading:.5f},{vx:.4f},{vy:.4f}\n"
