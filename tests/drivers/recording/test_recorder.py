import os
import subprocess
import sys
import zlib
from collections import Counter
from contextlib import closing
from math import inf, nan
from pathlib import Path

import numpy as np
import psutil
import pytest

from coach import Match
from coach.errors import InputError
from coach.model.detections import Geometry
from coach.model.drawing import Circle, Label, Line
from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball
from coach.teams import PerTeam, Side
from drivers.game_controller import codec as referee_codec
from drivers.recording import archive, recorder, snapshots
from drivers.recording.log_file import Kind, LogReader
from drivers.recording.recorder import Recorder
from drivers.recording.setup import Setup
from drivers.vision import codec
from tests.drivers.views.snapshots import snapshot_of, with_ball
from tests.drivers.wire import GRSIM_LOG, eventually, frame

FULL_DISK = Path("/dev/full")


def records_of(path):
    with LogReader(path) as reader:
        return list(reader)


def stored(snapshot):
    return snapshots.decode(snapshots.encode(snapshots.storable(snapshot)))


def test_roles_targets_commands_and_shapes_are_kept(settings):
    snapshot = snapshot_of(settings, score=PerTeam(3, 1), spot=Vec(0.5, 0.25))
    back = stored(snapshot)
    assert (back.game, back.field, back.names) == (snapshot.game, settings.field, snapshot.names)
    blue, before = back.teams[0], snapshot.teams[0]
    assert blue.shapes == before.shapes[:3]
    assert [type(shape) for shape in blue.shapes] == [Line, Circle, Label]
    assert blue.robots[1]._replace(target=None) == before.robots[1]._replace(target=None)
    assert blue.robots[1].target.distance(before.robots[1].target) < 1e-4


def test_a_strategys_odd_values_do_not_cost_the_record(settings):
    shapes = (
        Label(Vec(np.float32(0.5), nan), 7, (255, 0, 0), "notes"),
        Line(np.zeros((2, 2)), "", "notes"),
    )
    back = stored(with_ball(snapshot_of(settings, shapes=shapes), Ball(ZERO, unseen=inf)))
    assert back.teams[0].shapes[0][:2] == (Vec(0.5, 1e6), "7")
    assert back.scene.ball.unseen > 1000


def test_a_record_of_version_1_is_still_read():
    text = (Path(__file__).parent / "snapshot-v1.json").read_bytes()
    snapshot = snapshots.decode(b"COACH\x01" + zlib.compress(text))
    assert (snapshot.game.clock, snapshot.teams[0].robots[0].role) == (83, "Keeper")
    assert snapshots.decode(b"COACH\x01" + zlib.compress(text[:-9])) is None


def test_a_fast_match_is_kept_whole_on_its_own_clock(settings, tmp_path):
    path, cameras = tmp_path / "new" / "a.log.gz", {0: (0.0, 0.0, 4.0)}
    with closing(
        Recorder(path, Setup(settings), fast=True, geometry=Geometry({}, cameras))
    ) as taker:
        for tick in range(120):
            taker.record([frame(0, tick)], snapshot_of(settings, tick / 60, score=PerTeam(2, 0)))
    records = records_of(path)
    kinds = Counter(record.kind for record in records)
    assert kinds[Kind.VISION] == kinds[Kind.BLANK] - 1 == 120  # the last is marked and repeated
    assert (records[-1].time - records[0].time) / 1e9 == pytest.approx(119 / 60, abs=1e-3)
    seen, geometry = codec.decode(records[0].payload, 0.0)
    assert (seen, geometry.field["length"], geometry.cameras) == (frame(0, 0), 2.7, cameras)
    assert referee_codec.decode(records[1].payload).blue.score == 2


def test_a_killed_match_can_be_resumed(tmp_path):
    script = f"""
import os
from pathlib import Path
from coach.teams import PerTeam, Side
from drivers.recording.recorder import Recorder
from drivers.recording.setup import Setup
from drivers.settings_file import load_settings
from tests.drivers.views.snapshots import snapshot_of
settings = load_settings()
recorder = Recorder(Path({str(tmp_path / "a.log")!r}), Setup(settings))
for clock in range(10):
    snapshot = snapshot_of(settings, clock=clock, score=PerTeam(1, 2), blue_side=Side.RIGHT)
    recorder.record([b"datagram"], snapshot)
os._exit(9)
"""
    # The pipes close only when the orphaned recorder has finished.
    root = Path(__file__).parents[3]
    run = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, timeout=60)
    assert run.returncode == 9
    path = tmp_path / "a.log"
    assert [r.payload for r in records_of(path) if r.kind == Kind.VISION] == [b"datagram"] * 10
    assert archive.read_ending(path).snapshot.game.clock == 9
    path.write_bytes(path.read_bytes().rsplit(snapshots.PREFIX, 1)[0][:-100])
    game = archive.read_ending(path).snapshot.game
    assert (game.clock, game.score, game.blue_side) == (8, (1, 2), Side.RIGHT)


def test_a_league_log_cannot_be_resumed():
    with pytest.raises(InputError, match="no match state"):
        Match(resume=GRSIM_LOG)


@pytest.mark.skipif(not FULL_DISK.exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("fast", [False, True])
def test_a_full_disk_is_only_a_notice(settings, fast):
    with closing(Recorder(FULL_DISK, Setup(settings), fast=fast)) as taker:
        eventually(lambda: taker.record([b"x"], snapshot_of(settings)) or taker.notices)
        taker.record([b"x"], snapshot_of(settings))
    assert taker.notices == ("recording stopped: No space left on device",)


def test_a_stalled_disk_costs_ticks_of_the_recording_only(settings, tmp_path, monkeypatch):
    monkeypatch.setattr(recorder, "BACKLOG", 1000)
    with closing(Recorder(tmp_path / "a.log", Setup(settings))) as taker:
        writer = psutil.Process(taker._child.process.pid)
        writer.suspend()
        for _ in range(100):
            taker.record([bytes(60_000)], snapshot_of(settings))
        writer.resume()
    assert "too slow" in taker.notices[0]
    assert records_of(taker.path)


def test_nothing_is_overwritten(settings, tmp_path):
    path = tmp_path / "a.log"
    path.write_text("the final")
    for taken, cause in ((path, "already exists"), (tmp_path, "folder"), (path / "b", "cannot")):
        with pytest.raises(InputError, match=cause):
            Recorder(taken, Setup(settings))
    assert path.read_text() == "the final"


def test_default_names_never_clash(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "recordings_folder", lambda: tmp_path)
    with pytest.raises(InputError, match="no recording"):
        archive.latest_recording()
    for age in range(3):
        path = archive.default_recording_path()
        path.write_text("the records of a log")
        os.utime(path, (age, age))
    assert len(list(tmp_path.iterdir())) == 3
    assert archive.latest_recording() == path
