"""What a recording keeps in a halt, and when the disk is full."""

from contextlib import closing
from random import Random

import pytest

from coach.model.geometry import Vec
from coach.model.scene import Ball
from coach.referee.state import Phase
from coach.teams import PerTeam
from drivers.recording import snapshots
from drivers.recording.archive import read_ending
from drivers.recording.log_file import Kind, LogReader
from drivers.recording.recorder import Recorder
from drivers.recording.setup import Setup
from drivers.recording.spare import spare_path
from tests.drivers.disks import full_beyond
from tests.drivers.views.snapshots import snapshot_of, with_ball

PACKET = 200  # bytes, as from a camera over a 2v2 field


def play(recorder, settings, ticks, ball=lambda tick: Vec(0.2, 0.1), **game):
    still = snapshot_of(settings, **game)
    for tick in ticks:
        snapshot = still._replace(scene=still.scene._replace(time=tick / 60))
        recorder.record([b"%*d" % (PACKET, tick)], with_ball(snapshot, Ball(ball(tick))))


def read(path):
    """The ticks whose vision was kept, and the snapshots."""
    with LogReader(path) as reader:
        records = list(reader)
        assert not reader.cut_short
    ours = [snapshots.decode(r.payload) for r in records if snapshots.is_ours(r)]
    return [int(r.payload) for r in records if r.kind == Kind.VISION], ours


def test_a_halted_hour_costs_under_15_megabytes(settings, tmp_path):
    path, noise = tmp_path / "a.log", Random(0)

    def seen(_):
        return Vec(noise.gauss(0, 0.004), noise.gauss(0, 0.004))

    with closing(Recorder(path, Setup(settings), fast=True)) as recorder:
        play(recorder, settings, range(600), seen, phase=Phase.HALT)
        opening = path.stat().st_size
        play(recorder, settings, range(600, 4200), seen, phase=Phase.HALT)
        assert 0 < (path.stat().st_size - opening) * 60 < 15e6


def test_all_that_happens_in_a_halt_is_kept_with_the_moment_before(settings, tmp_path):
    def rolled(tick):
        return Vec(min(max(tick - 600, 0), 60) / 60, 0.0)

    with closing(Recorder(tmp_path / "a.log", Setup(settings), fast=True)) as recorder:
        play(recorder, settings, range(1000), rolled, phase=Phase.HALT)
        play(recorder, settings, [1000], rolled, phase=Phase.HALT, score=PerTeam(1, 0))
        play(recorder, settings, range(1001, 1400), rolled, phase=Phase.HALT)
        play(recorder, settings, range(1400, 1410), rolled)
    ticks, kept = read(tmp_path / "a.log")
    assert ticks == sorted(set(ticks))
    assert {*range(200), *range(580, 700), *range(1380, 1410)} < set(ticks)
    assert len(set(ticks) & set(range(750, 950))) < 10
    assert [round(s.scene.time * 60) for s in kept if s.game.score == (1, 0)] == [1000]


@pytest.mark.parametrize("name", ["a.log", "a.log.gz"])
def test_the_last_score_outlives_a_full_disk(settings, tmp_path, name):
    path = tmp_path / name
    recorder = Recorder(path, Setup(settings), fast=True)
    play(recorder, settings, range(30))
    with full_beyond(path.stat().st_size + 100):
        play(recorder, settings, range(30, 60), score=PerTeam(1, 0))
        play(recorder, settings, [60], score=PerTeam(2, 0))
        assert recorder.notices[0].startswith("recording stopped")
        killed = read_ending(path)
        recorder.close()
    assert (killed.snapshot.game.score, killed.complete) == ((2, 0), False)
    assert read_ending(path)[::2] == (killed.snapshot, True)


@pytest.mark.parametrize("name", ["a.log", "a.log.gz"])
def test_recording_goes_on_once_there_is_room(settings, tmp_path, name):
    path = tmp_path / name
    with closing(Recorder(path, Setup(settings), fast=True)) as recorder:
        play(recorder, settings, range(30))
        with full_beyond(path.stat().st_size + 10):
            play(recorder, settings, range(30, 60))
            assert recorder.notices
        play(recorder, settings, range(60, 90), score=PerTeam(0, 3))
    assert "has gaps" in recorder.notices[0]
    assert read(path)[0] == [*range(31), *range(60, 90)]
    assert read_ending(path).snapshot.game.score == (0, 3)
    assert not spare_path(path).exists()


def test_the_last_of_a_disk_is_left_free(settings, tmp_path, monkeypatch):
    path, size = tmp_path / "a.log", 100_000
    monkeypatch.setattr("shutil.disk_usage", lambda _: (size, 0, size - path.stat().st_size))
    with closing(Recorder(path, Setup(settings), fast=True)) as recorder:
        play(recorder, settings, range(300))
        play(recorder, settings, [300], score=PerTeam(1, 1))
    assert 0.9 * size < path.stat().st_size < 0.98 * size
    assert recorder.notices == ("recording stopped: the disk is nearly full",)
    assert read_ending(path).snapshot.game.score == (1, 1)


def test_a_match_that_never_began_leaves_its_name_free(settings, tmp_path):
    Recorder(tmp_path / "a.log", Setup(settings), fast=True).close()
    assert not list(tmp_path.iterdir())
