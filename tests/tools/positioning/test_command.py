import json
import signal
import subprocess
import sys

import pytest

from drivers.positioning.checkpoint import load_checkpoint

COMMAND = [sys.executable, "-m", "tools", "positioning"]


def run(*arguments):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=300)


def test_eval_gives_json_alone_on_standard_output_and_repeats_with_a_seed():
    options = ("eval", "--task", "support", "--games", "300", "--seed", "5", "--json", "--draw")
    first, second = run(*options), run(*options)
    result = json.loads(first.stdout)
    assert result["games"] == 300
    assert result["failure_rate"] < 0.01
    assert result["mean_moves"] == pytest.approx(result["optimal_mean_moves"], rel=0.1)
    assert result["mean_score"] > 7
    assert result["seconds"] > 0
    assert {**json.loads(second.stdout), "seconds": 0} == {**result, "seconds": 0}
    picture = " ".join(first.stderr.splitlines()[:9]).split()
    assert len(picture) == 81
    assert [picture.count(mark) for mark in "MTKD1#"] == [1, 1, 1, 1, 1, 6]


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [("--task", "dribble", "no task is called dribble"), ("--weights", __file__, "damaged")],
)
def test_eval_explains_mistakes(option, value, message):
    result = run("eval", option, value)
    assert result.returncode == 2
    assert message in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_saves_the_run(tmp_path):
    command = [*COMMAND, "train", "--games", "20000", "--out", tmp_path / "a.npz"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as training:
        assert any("loss" in line for line in training.stderr)
        training.send_signal(signal.SIGINT)
        assert "--resume" in training.stderr.read()
    assert training.returncode == 1
    assert load_checkpoint(tmp_path / "a.checkpoint").round >= 1
