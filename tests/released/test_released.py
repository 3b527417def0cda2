"""Files that coach 0.1.0 wrote open whole. Never make them again with a later version.

`every-key.toml` holds all of that version's settings, and `shoot.npz` a tiny random network.
"""

import json
import tomllib
import zlib
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from coach.errors import InputError
from coach.positioning.rules import Boards, Task
from coach.positioning.weights_file import load_agent
from drivers.batch.results import is_results, read_results
from drivers.calibration.table import read_table
from drivers.plain_data import plain
from drivers.recording import snapshots
from drivers.recording.archive import read_ending
from drivers.recording.log_file import LogReader
from drivers.replay.player import Player
from drivers.settings_file import load_settings
from drivers.tournament.report import Report

HERE = Path(__file__).parent


def assert_kept(old, new, place=""):
    """All of `old` is in `new`, which may have more keys."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_kept(value, new[key], f"{place}.{key}")
    elif isinstance(old, list):
        for number, pair in enumerate(zip(old, new, strict=True)):
            assert_kept(*pair, f"{place}[{number}]")
    else:
        assert new == old, place


def test_a_recording():
    with LogReader(HERE / "match.log.gz") as reader:
        records = [record for record in reader if snapshots.is_ours(record)]
        assert not reader.cut_short
    read = [snapshots.decode(record.payload) for record in records]
    assert len(read) == len(records) > 30
    for record, snapshot in zip(records, read, strict=True):
        stored = json.loads(zlib.decompress(record.payload[6:]))
        assert_kept(stored, plain(snapshot))
    assert read_ending(HERE / "match.log.gz").snapshot.game.over
    with closing(Player(HERE / "match.log.gz", load_settings("2v2"))) as player:
        # Its scenes have no time, so they get their place in the log.
        assert {snapshot.scene.time for snapshot in read} == {0}
        for tick in range(len(read)):
            player.seek(tick / 60 + 0.005)
            assert [*player.recent(1)][-1].scene.time == pytest.approx(tick / 60, abs=1e-3)


@pytest.mark.parametrize("name", ["every-key.toml", "lab.toml"])
def test_settings(name):
    keys = tomllib.loads((HERE / name).read_text())
    loaded = load_settings(HERE / name).model_dump(mode="json")
    assert_kept(keys, loaded["blue"] | loaded)


def test_calibrated_settings():
    settings = load_settings(HERE / "calibrated.toml")
    assert (settings.yellow.kick.a, settings.yellow.kick.d0) == (0.052518, 100.3)
    assert (settings.ball.roll_deceleration, settings.latency.vision) == (0.7035, 0.035)
    assert settings.blue.robots.max_speed == 0.7


def test_calibration_tables():
    kicks, _ = read_table(HERE / "calibrated-kicks.csv", contact=0.1)
    assert [kick.power for kick in kicks] == [0.8, 2.9, 5] * 2
    assert (kicks[-1].distance, kicks[-1].extrapolated) == (pytest.approx(9.1666), True)
    _, rolls = read_table(HERE / "calibrated-rolls.csv", contact=0.1)
    lines = (HERE / "calibrated-rolls.csv").read_text().splitlines()
    assert (len(rolls), sum(len(roll.times) for roll in rolls)) == (6, len(lines) - 2)


@pytest.mark.parametrize("name", ["calibrated-kicks.csv", "calibrated-rolls.csv"])
def test_a_table_cut_inside_a_line_gives_no_wrong_number(tmp_path, name):
    text, cut = (HERE / name).read_text().rstrip(), tmp_path / name
    start = text.rindex("\n") + 1
    read = []
    for size in range(start, len(text) + 1):
        cut.write_text(text[:size])
        read.append(read_table(cut, contact=0.1))
    assert all(table == read[0] for table in read[:-1])
    assert read[-1] == read_table(HERE / name, contact=0.1)


def test_results():
    best, worst = Report.of_file(HERE / "tournament.jsonl").standings
    assert (best.standing.name, best.standing.won, best.goals_for) == ("classic", 2, 4)
    assert (best.per_match["shots"], worst.per_match["saves"]) == (2.5, 0.5)
    outcomes = read_results(HERE / "drones.jsonl").outcomes
    assert sum(outcome.result["scores"][0] for outcome in outcomes) == 366_081
    assert [is_results(HERE / name) for name in ("drones.jsonl", "match.log.gz")] == [True, False]
    with pytest.raises(InputError, match="no results of football"):
        Report.of_file(HERE / "drones.jsonl")


def test_weights():
    boards = Boards._make([None] * len(Boards._fields))._replace(layouts=np.array([[3, 40, 60]]))
    values = load_agent(Task.SHOOT, HERE / "shoot.npz")(boards)
    assert values[0, :3] == pytest.approx([1.7249006, -17.701359, 5.2475185], rel=1e-4)
