"""Decoding vision, what recording costs a tick, and reading a long gzipped log."""

import random
import tempfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from math import inf
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from coach.model.detections import CameraFrame
from coach.settings import Settings
from coach.snapshot import Snapshot
from drivers.bench import play
from drivers.bench.figure import Figure
from drivers.recording.log_file import Kind, LogReader, LogWriter, Record
from drivers.recording.recorder import Recorder
from drivers.recording.setup import Setup
from drivers.replay.export import rows, scenes
from drivers.replay.player import Player
from drivers.settings_file import load_settings
from drivers.simulator import Simulator
from drivers.vision import codec

RATE = 60


def measure(quick: bool) -> Iterator[Figure]:
    settings = load_settings()
    ticks = play.snapshots(settings, 300 if quick else 1800)
    league = load_settings("division-a")
    simulator = Simulator(league, seed=1)
    frames: list[CameraFrame] = []
    while simulator.time < 5:
        simulator.step()
        frames += simulator.frames()
    yield _decoding(frames, simulator.time)
    with tempfile.TemporaryDirectory() as folder:
        yield from _recording(Path(folder), settings, ticks)
        yield from _reading(Path(folder) / "league.log.gz", league, frames, 1 if quick else 120)


def _decoding(frames: list[CameraFrame], seconds: float) -> Figure:
    packets = [codec.encode(frame) for frame in frames]
    began = process_time()
    for packet in packets * 10:
        codec.decode(packet, 0.0)
    each = (process_time() - began) / 10 / (seconds * RATE)
    return Figure("Decoding a round of cameras, 11 a side", each * 1e6, "µs")


def _recording(folder: Path, settings: Settings, ticks: list[Snapshot]) -> Iterator[Figure]:
    for name, fast in (("live", False), ("--fast", True)):
        with closing(Recorder(folder / f"{name}.log", Setup(settings), fast=fast)) as recorder:
            began = process_time()
            for snapshot in ticks:
                recorder.record([], snapshot)
            each = (process_time() - began) / len(ticks)
        yield Figure(f"Recording a 2v2 tick, {name}, in the match's process", each * 1e6, "µs")
    size = recorder.path.stat().st_size / len(ticks) * RATE * 60
    yield Figure("Recording size besides vision, 2v2", size / 1e6, "MB a minute")


def _reading(
    path: Path, settings: Settings, frames: list[CameraFrame], minutes: int
) -> Iterator[Figure]:
    with LogWriter(path) as writer:
        for lap in range(minutes * 12):
            for frame in frames:
                time, number = frame.captured + 5 * lap, frame.number + 5 * RATE * lap
                packet = codec.encode(frame._replace(number=number, captured=time, sent=time))
                writer.write(Record(round((frame.received + 5 * lap) * 1e9), Kind.VISION, packet))
    began = perf_counter()
    with closing(Player(path, settings)) as player:
        yield Figure(f"Opening a gzipped log of {minutes} min", perf_counter() - began, "s")
        player.index.extend(inf)
        yield Figure("Reading it to the end, for its goals", perf_counter() - began, "s")
        waits = []
        for second in random.Random(1).sample(range(minutes * 60), 20):
            began = perf_counter()
            player.seek(second)
            waits.append(perf_counter() - began)
    yield Figure("Seeking in a gzipped log, 11 a side, median", median(waits) * 1e3, "ms")
    with LogReader(path) as reader:
        began = process_time()
        for scene in islice(scenes(reader, Kind.VISION, settings), 30 * RATE):
            "".join(rows(scene))
        yield Figure("replay --csv, 11 a side", 30 / (process_time() - began), "times real time")
