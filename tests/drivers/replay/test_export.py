import csv
import gzip
from itertools import islice
from math import dist
from statistics import median

import pytest

from coach.errors import InputError
from coach.model.geometry import Vec
from coach.model.scene import Ball, Scene
from drivers.generated import vision_pb2
from drivers.recording import archive
from drivers.recording.log_file import Kind, LogReader, LogWriter, Record
from drivers.vision.codec import encode
from drivers.vision.tracked import encode_scene
from tests.drivers.wire import GRSIM_LOG, frame
from tools.replay.command import replay


def exported(log, out):
    replay(log, csv=out)
    with out.open(newline="") as table:
        return list(csv.DictReader(table))


def export_of(records, folder):
    with LogWriter(folder / "made.log") as writer:
        for record in records:
            writer.write(record)
    return exported(folder / "made.log", folder / "made.csv")


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    return exported(GRSIM_LOG, tmp_path_factory.mktemp("csv") / "out.csv")


def test_one_row_for_each_object_in_each_frame(rows):
    assert list(rows[0]) == ["t", "object", "x", "y", "heading", "vx", "vy"]
    assert len({(row["t"], row["object"]) for row in rows}) == len(rows) > 880
    assert len({row["t"] for row in rows}) == 180
    assert {row["object"] for row in rows} == {"ball", "blue0", "blue1", "yellow0", "yellow1"}


def test_the_ball_is_where_grsim_had_it(rows):
    with LogReader(GRSIM_LOG) as reader:
        frames = [vision_pb2.Wrapper.FromString(record.payload).detection for record in reader]
    # grSim puts the true position in the pixel fields.
    truth = {
        f"{seen.t_capture:.6f}": (ball.pixel_x / 1000, ball.pixel_y / 1000)
        for seen in frames
        for ball in seen.balls
    }
    balls = [row for row in rows if row["object"] == "ball" and row["t"] in truth]
    errors = [dist((float(row["x"]), float(row["y"])), truth[row["t"]]) for row in balls]
    assert len(errors) > 150
    assert median(errors) < 0.005


@pytest.mark.parametrize("rounds", [5, 100])
def test_no_estimate_uses_a_later_packet(rows, tmp_path, rounds):
    with LogReader(GRSIM_LOG) as reader:
        early = export_of(islice(reader, 4 * rounds), tmp_path)
    assert len(early) > 3 * rounds
    assert early == rows[: len(early)]


def test_a_league_log_with_every_stream_is_read_once(tmp_path):
    records = []
    for number in range(30):
        stamp, raw = number * 16_666_667, encode(frame(0, number))
        tracked = encode_scene(Scene(0, Ball(Vec(1, 1)), ()), number, 1.7e9 + number / 60, "other")
        records += [Record(stamp, Kind.TRACKED, tracked), Record(stamp, Kind.VISION, b"\xff")]
        records += [Record(stamp, kind, raw) for kind in (Kind.LEGACY_VISION, Kind.VISION)]
    balls = [row for row in export_of(records, tmp_path) if row["object"] == "ball"]
    assert [float(row["x"]) for row in balls] == pytest.approx([0.5] * 30)
    only_tracked = export_of(records[::4], tmp_path / "tracked")
    assert [float(row["x"]) for row in only_tracked] == pytest.approx([1.0] * 30)


def test_files_are_replaced_only_when_asked(tmp_path):
    out, log = tmp_path / "out.csv", tmp_path / "a.log.gz"
    out.write_text("mine")
    log.write_bytes(GRSIM_LOG.read_bytes()[:5000])
    with pytest.raises(InputError, match="--overwrite"):
        replay(log, csv=out)
    with pytest.raises(InputError, match="recording itself"):
        replay(log, csv=log, overwrite=True)
    with pytest.raises(InputError, match="cannot read"):
        replay(tmp_path / "absent.log", csv=out, overwrite=True)
    assert out.read_text() == "mine"
    replay(log, csv=out, overwrite=True)
    assert out.read_text().count("ball") > 5


def test_a_log_without_vision_says_so(tmp_path):
    with pytest.raises(InputError, match="no vision packets"):
        export_of([Record(0, Kind.REFEREE, b"")], tmp_path)


def test_without_a_file_the_last_field_match_is_taken(tmp_path, monkeypatch, rows):
    monkeypatch.setattr(archive, "recordings_folder", lambda: tmp_path)
    with pytest.raises(InputError, match="there is no recording"):
        exported(None, tmp_path / "out.csv")
    archive.default_recording_path().write_bytes(gzip.decompress(GRSIM_LOG.read_bytes()))
    assert exported(None, tmp_path / "out.csv") == rows
