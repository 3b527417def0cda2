import json
import subprocess
import sys

import pytest

from drivers.settings_file import load_settings
from tests.drivers.batch.clusters import loopback_cluster

# It shoots wide unless it is tuned.
TEAM = """\
from coach import Parameters, Strategy, Vec, nearest, parameter, skills

class Numbers(Parameters):
    aim: float = parameter(0.6, 0, 0.7, "m", "From the goal's middle")

class Sniper(Strategy):
    parameters = Numbers()

    def play(self, world):
        robot = nearest(world.ours, world.ball.position)
        aim = world.field.their_goal + Vec(0, self.parameters.aim)
        return {robot.id: skills.shoot(world, robot, aim)}
"""
SMALL = ("--opponent", "idle", "--candidates", "12", "--duration", "3", "--physics", "grsim")


@pytest.fixture
def tune(tmp_path):
    (tmp_path / "sniper.py").write_text(TEAM)

    def run(*arguments):
        command = [sys.executable, "-m", "tools", "tune", *arguments]
        command += ["--results", "results.jsonl", "--workers", "1"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)

    return run


def test_it_writes_what_it_found_and_resumes_from_saved_matches(tune, tmp_path):
    options = ("sniper.py:Sniper", *SMALL, "--generations", "2", "--checks", "2", "--json")
    first = tune(*options)
    assert first.returncode == 0, first.stderr
    found = json.loads(first.stdout)
    assert load_settings(tmp_path / "tuned.toml").blue.parameters == {"sniper": found["parameters"]}
    assert (tmp_path / "tuned.png").read_bytes().startswith(b"\x89PNG")
    assert "No gain was shown" in (tmp_path / "tuned.toml").read_text()

    lines = (tmp_path / "results.jsonl").read_text().splitlines()
    (tmp_path / "results.jsonl").write_text("\n".join(lines[:-5]))
    assert json.loads(tune(*options).stdout) == found | {"settings": "tuned-2.toml"}
    assert sorted((tmp_path / "results.jsonl").read_text().splitlines()) == sorted(lines)


def test_a_cluster_finds_what_this_machine_does(tune, tmp_path):
    options = ("sniper.py:Sniper", *SMALL, "--generations", "1", "--checks", "2", "--json")
    here = json.loads(tune(*options).stdout)
    with loopback_cluster(tmp_path / "dask", processes=False) as cluster:
        there = tune(*options, "--fresh", "--cluster", cluster.scheduler_address)
    assert there.returncode == 0, there.stderr
    assert json.loads(there.stdout) == here | {"settings": "tuned-2.toml"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("classic",), "declares no parameters"),
        (("sniper.py:Sniper", "--only", "aym"), "the parameters are aim"),
        (("sniper.py:Sniper", "--out", "sniper.py"), "must end in .toml"),
    ],
)
def test_a_mistake_is_refused_before_any_match(tune, tmp_path, arguments, message):
    done = tune(*arguments)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "results.jsonl").exists()
