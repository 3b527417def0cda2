"""Resuming from recordings that are damaged inside, not only at the end."""

import gzip
import struct
from random import Random

import pytest

from coach.errors import InputError
from coach.teams import PerTeam
from drivers.recording import snapshots
from drivers.recording.archive import read_ending
from drivers.recording.log_file import HEADER, Kind
from tests.drivers.views.snapshots import snapshot_of

TICKS = 200


def payload_of(snapshot):
    return snapshots.encode(snapshots.storable(snapshot))


@pytest.fixture(scope="module")
def log(settings):
    """The clock counts the ticks."""
    payloads = [payload_of(snapshot_of(settings, clock=tick)) for tick in range(TICKS)]
    return HEADER + b"".join(struct.pack(">qii", 0, Kind.BLANK, len(p)) + p for p in payloads)


@pytest.mark.parametrize("length", [-1, 3, 500_000, 2**31 - 1])
@pytest.mark.parametrize(("name", "pack"), [("a.log", bytes), ("a.log.gz", gzip.compress)])
def test_a_wrong_length_does_not_hide_the_end_of_the_match(log, tmp_path, length, name, pack):
    place = log.index(snapshots.PREFIX, len(log) // 2)
    (tmp_path / name).write_bytes(pack(log[: place - 4] + struct.pack(">i", length) + log[place:]))
    assert read_ending(tmp_path / name).snapshot.game.clock == TICKS - 1


def test_a_gzipped_match_is_refused_if_damage_hides_its_end(log, tmp_path):
    path, packed = tmp_path / "a.log.gz", gzip.compress(log)
    path.write_bytes(packed + b"\xff" * 100)
    assert read_ending(path).snapshot.game.clock == TICKS - 1
    path.write_bytes(packed + Random(0).randbytes(500_000))
    with pytest.raises(InputError, match="damaged in the middle"):
        read_ending(path)


@pytest.mark.parametrize("game", [{"score": PerTeam(-1, 0)}, {"half": 10**400}, {"clock": -5.0}])
def test_an_impossible_game_counts_as_damage(settings, game):
    assert snapshots.decode(payload_of(snapshot_of(settings, **game))) is None


@pytest.mark.parametrize("size", [{"robot_radius": 99.0}, {"ball_radius": -1.0}])
def test_an_impossible_size_counts_as_damage(settings, size):
    assert snapshots.decode(payload_of(snapshot_of(settings)._replace(**size))) is None
