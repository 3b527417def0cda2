"""The match command on the embedded simulator."""

import json
import sys

import pytest

from coach.match.timings import Timings
from drivers.match.match import Match
from drivers.recording import snapshots
from drivers.recording.archive import read_ending
from drivers.recording.log_file import LogReader
from tools.cli import main

QUICK = ("--fast", "--view", "none", "--duration", "2")


@pytest.fixture
def coach(monkeypatch, capsys, tmp_path):
    def run(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["coach", *arguments])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return run


def test_json_is_alone_on_standard_output(coach, tmp_path):
    chatty = (
        "import coach\nclass Chatty(coach.Strategy):\n def play(self, w): print('hi'); return {}"
    )
    (tmp_path / "chatty.py").write_text(chatty)
    status, out, errors = coach(
        "--fast", "--duration", "12", "--json", "--blue", "chatty.py:Chatty"
    )
    result = json.loads(out)
    assert (status, result["game_seconds"], result["finished"]) == (0, 12, True)
    assert set(result["score"]) == set(result["fouls"]) == {"blue", "yellow"}
    assert 0 < result["tick_ms"]["p50"] <= result["tick_ms"]["p99"] <= result["tick_ms"]["max"]
    assert result["stalls"] >= 0 < result["wall_seconds"]
    assert "hi\n" in errors
    assert f"seed {result['seed']}" in errors


def test_each_match_has_a_fresh_seed(coach):
    assert len({json.loads(coach(*QUICK, "--json")[1])["seed"] for _ in range(3)}) > 1


def test_a_seed_gives_the_same_match_on_the_command_line_as_in_python(coach, tmp_path):
    coach(*QUICK[:-1], "8", "--seed", "7", "--blue-side", "right", "--record", "a.log")
    *_, last = filter(snapshots.is_ours, LogReader(tmp_path / "a.log"))
    end = Match(seed=7, duration=8, blue_side="right").run()
    assert end.ball.position.length > 0.1
    assert snapshots.decode(last.payload).scene.ball.position == pytest.approx(
        end.ball.position, abs=1e-4
    )


def test_a_failing_strategy_shows_its_own_line(coach, tmp_path):
    broken = "import coach\nclass Broken(coach.Strategy):\n def play(self, world): return 1 / 0"
    (tmp_path / "broken.py").write_text(broken)
    status, _, errors = coach("--fast", "--view", "none", "--blue", "broken.py:Broken")
    assert status == 1
    assert 'broken.py", line 3' in errors
    assert "team_coach" not in errors


def test_a_recording_is_made_and_never_overwritten(coach, tmp_path):
    assert coach(*QUICK, "--record", "a.log")[0] == 0
    assert read_ending(tmp_path / "a.log").snapshot.game.over
    assert coach(*QUICK, "--record", "a.log")[0] == 2
    status, _, errors = coach("--record", "a.log", "--resume")
    assert (status, "nothing to resume" in errors) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--duration 0", "--duration"),
        ("--duration nan", "--duration"),
        ("--seed -1", "--seed"),
        ("--blue nobody", "no strategy called nobody"),
        ("--config nothing", "neither a file nor a preset"),
        ("--grsim --serial COM6", "either"),
        ("--grsim --fast", "embedded simulator"),
        ("--fast --referee manual", "waits for nobody"),
        ("--vision 127.0.0.1:1", "need --grsim or --serial"),
        ("--drive red0", "such as blue0"),
        ("--drive yellow0 --team blue", "not in --team"),
        ("--drive blue7 --view none", "blue0, blue1"),
        ("--resume missing.log", "missing.log"),
        ("--grsim --view none --vision nonsense", "ADDR:PORT"),
        ("--serial no-such-port --view none --vision 127.0.0.1:0", "no such port"),
        ("--fast --view none --mqtt ftp://user:secret@127.0.0.1", "mqtt://"),
        ("--seed 1 replay a.log", "go after"),
    ],
)
def test_a_mistake_names_its_cause(coach, arguments, cause):
    status, out, errors = coach(*arguments.split())
    assert (status, out) == (2, "")
    assert cause in " ".join(errors.replace("│", "").split())
    assert "secret" not in errors


def test_percentiles_are_close_in_bounded_memory():
    timings = Timings()
    for microseconds in range(1, 10_001):
        timings.add(microseconds / 1e6)
    assert timings.summary() == pytest.approx((5, 9.9, 10), rel=0.005)
