import json
import shlex
import subprocess
import sys
from collections import Counter

import pytest

from coach.errors import InputError
from coach.teams import Team
from drivers.batch.runner import RunOptions
from drivers.batch.sport import Job, Outcome
from drivers.tournament.report import STATISTICS, Report
from drivers.tournament.round_robin import RoundRobin
from tests.drivers.batch.clusters import loopback_cluster
from tools.tournament.printing import print_report

TEAMS = """\
from coach.strategies.classic import Classic

class Copy(Classic):
    pass

class Crash(Classic):
    def play(self, world):
        return 1 / 0

class Hang(Classic):
    def play(self, world):
        while True: pass
"""


def coach(folder, *arguments):
    command = [sys.executable, "-m", "tools", *arguments, "--json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "my teams.py").write_text(TEAMS)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_match_reopens_and_a_cluster_agrees(folder):
    entrants = ("my teams.py:Copy", "idle")
    how = ["--matches", "2", "--duration", "20", "--seed", "7", "--workers", "1"]
    result = coach(folder, "tournament", *entrants, *how, "--results", "here.jsonl")
    winner, loser = result["standings"]
    assert (winner["name"], winner["played"], loser["won"]) == (entrants[0], 2, 0)
    assert winner["goals_for"] == loser["goals_against"] > 0
    assert winner["per_match"]["shots"] > 0
    assert winner["per_match"]["possession"] > 0.5

    match = result["matches"][1]
    assert (match["blue"], match["seed"]) == ("idle", 8)
    again = coach(folder, *shlex.split(match["command"])[1:], "--fast", "--view", "none")
    assert again["score"] == match["score"]

    plan = RoundRobin(entrants, matches=2, seed=7, duration=20.0)
    with loopback_cluster(folder / "dask", processes=False) as dask:
        dask.scale(1)
        run = plan.play(RunOptions(cluster=dask.scheduler_address, results=folder / "there.jsonl"))
    assert json.loads(json.dumps(Report(plan, run.outcomes).as_json())) == result


def test_a_strategy_that_crashes_or_hangs_forfeits(folder):
    plan = RoundRobin(("idle", "my teams.py:Crash", "my teams.py:Hang"), matches=1, duration=3)
    jobs = plan.jobs()
    run = plan.play(RunOptions(workers=1, results=folder / "results.jsonl", patience=0.5))
    assert [outcome.job for outcome in run.outcomes] == jobs
    assert "line 8" in run.outcomes[0].forfeits[1]
    assert "hung" in run.outcomes[1].forfeits[1]
    best = Report(plan, run.outcomes).standings[0]
    assert (best.standing.name, best.standing.won, best.goals_for) == ("idle", 2, 0)


def test_every_pair_meets_equally_often_on_each_side():
    jobs = RoundRobin(("a", "b", "c"), matches=4, seed=10).jobs()
    assert set(Counter(job.entrants for job in jobs).values()) == {2}
    assert len(set(jobs)) == 12
    assert {job.seed for job in jobs} == {10, 11, 12, 13}


def test_only_entrants_that_met_are_a_pairing():
    result = {"goals": [1, 0], **{key: [0, 0] for key in STATISTICS}}
    outcomes = [Outcome(Job((f"try{n}", "rival"), n), result, {}) for n in range(50)]
    assert len(Report(None, outcomes).pairings) == 50


def test_pairings_are_split_by_side(capsys):
    def ended(entrants, seed, goals):
        figures = {key: [seed, 0] for key in STATISTICS}
        return Outcome(Job(entrants, seed), {"goals": goals, **figures}, {})

    outcomes = [ended(("a", "b"), 0, [3, 0]), ended(("b", "a"), 1, [2, 1])]
    outcomes.append(Outcome(Job(("a", "b"), 2), {}, {0: "crash"}))
    report = Report(RoundRobin(("a", "b"), 3), outcomes)
    _, both, sides = report.pairings[0]
    assert (both.goals_for, both.goals_against, both.margin) == (4, 2, 1.0)
    assert (sides[Team.BLUE].standing.won, sides[Team.BLUE].standing.forfeited) == (1, 1)
    assert (sides[Team.YELLOW].standing.lost, sides[Team.YELLOW].goals_for) == (1, 1)
    assert [(row.standing.name, row.points) for row in report.standings] == [("b", 6), ("a", 3)]
    assert report.standings[0].per_match["shots"] == 0.5
    print_report(report, list_matches=True)
    assert "2:1  coach --blue b --yellow a --seed 1 --config 2v2" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        (RoundRobin(("idle",), 2), "at least two"),
        (RoundRobin(("idle", "idle"), 2, duration=float("nan")), "--duration"),
        (RoundRobin(("idle", "gone.py:Team"), 2), r"gone\.py"),
        (RoundRobin(tuple("abcdef"), 10_000), "at most 100,000"),
    ],
)
def test_bad_input_is_refused(folder, plan, message):
    with pytest.raises(InputError, match=message):
        plan.play(RunOptions(results=folder / "results.jsonl"))
