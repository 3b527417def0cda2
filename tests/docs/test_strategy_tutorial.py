"""The tutorial in docs/strategies.md, followed to the letter in an empty folder."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from coach import Intent, World, skills
from drivers.config.strategy_file import load_strategy

PAGE = (Path(__file__).parents[2] / "docs" / "strategies.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"```python\n# (\w+\.py)\n(.*?)```", PAGE, re.DOTALL))
COMMANDS = [shlex.split(line) for line in re.findall(r"```sh\n(.*?)\n```", PAGE)]


@pytest.fixture
def folder(tmp_path):
    for name, code in FILES.items():
        (tmp_path / name).write_text(code)
    return tmp_path


def run(folder, *arguments):
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_first_team_has_at_most_30_lines():
    assert len(FILES["my_team.py"].splitlines()) <= 30


@pytest.mark.parametrize("command", [words for words in COMMANDS if words[0] == "coach"])
def test_each_match_runs_and_the_students_team_scores(folder, command):
    options = ["idle" if word == "basic" else word for word in command[1:]]
    quick = ("--fast", "--view", "none", "--json", "--seed", "1", "--duration", "40")
    score = json.loads(run(folder, "tools", *options, *quick))["score"]
    assert score["blue"] > score["yellow"]


def test_the_students_tests_pass(folder):
    (command,) = (words for words in COMMANDS if words[0] == "pytest")
    assert "3 passed" in run(folder, *command)


def test_the_team_also_plays_six_a_side(folder, scenario):
    ours = {number: (-number / 2, number / 3 - 1) for number in range(6)}
    team = load_strategy(f"{folder / 'my_team.py'}:MyTeam")
    play = scenario(team, ours=ours, ball=(3, 0.3), config="division-b")
    end = play.run(8, eventually=lambda now: now.scored)
    assert set(end.roles.values()) == {"Striker", "Keeper", "Support"}


def test_the_reference_leaves_nothing_out():
    names = {*Intent._fields, *World._fields, *skills.__all__}
    assert not {name for name in names if not re.search(rf"`{name}[`(]", PAGE)}
