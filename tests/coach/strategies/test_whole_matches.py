"""What must hold over a match, with the umpire."""

import os
import subprocess
import sys

import pytest

from coach.referee.state import Phase
from coach.teams import Side, Team
from drivers.match.match import Match
from drivers.settings_file import load_settings

REPLAY = """
from coach import Match

for seed in (7, 7, 8):
    print(Match(blue="classic", seed=seed, duration=8).run().snapshot.scene)
"""


def playing(settings, blue, yellow, seconds, seed=1, **more):
    """The match after each tick of its first seconds."""
    match = Match(config=settings, blue=blue, yellow=yellow, seed=seed, **more)
    while match.simulator.time < seconds:
        match.advance()
        yield match


def test_targets_are_legal_one_robot_hunts_and_nobody_freezes(settings):
    field, roles, on_ball_since = settings.field, set(), {}
    for match in playing(settings, "classic", "modern", 70):
        now = match.simulator.time
        for team, coach in match.tick.coaches.items():
            reports = coach.report().robots
            assert sum(report.role in ("Chaser", "Tackler") for report in reports) <= 1
            for report in reports:
                roles.add(report.role)
                if report.role not in ("Passer", "Shooter", "Dribbler", "Receiver"):
                    on_ball_since[team, report.id] = now
                assert now - on_ball_since.get((team, report.id), 0) < 15
                assert report.target is None or field.contains(report.target)
                if report.target and field.in_area(report.target):
                    ball = match.tick.tracker.view(team, now).ball
                    assert field.in_area(ball.position), report
                    assert ball.position.x * report.target.x > 0, report
                    assert ball.velocity.length < 0.2, report
    assert {"Chaser", "Shooter", "Dribbler", "Keeper", "Supporter"} <= roles


@pytest.mark.parametrize("strategy", ["classic", "modern"])
@pytest.mark.parametrize(("team", "side"), [(Team.BLUE, Side.RIGHT), (Team.YELLOW, Side.RIGHT)])
def test_it_scores_in_either_goal(settings, strategy, team, side):
    teams = (strategy, "idle") if team is Team.BLUE else ("idle", strategy)
    for match in playing(settings, *teams, 60, blue_side=side):
        if any(match.game.score):
            break
    score = match.game.score
    assert (score.of(team), score.of(team.other)) == (1, 0)


@pytest.mark.parametrize(
    ("config", "ids"), [("2v2", [9]), ("2v2", [15, 2, 7]), ("division-b", [3, 4, 8, 11, 14])]
)
def test_classic_scores_with_any_number_of_robots_and_any_ids(config, ids):
    settings = load_settings(config).overridden({"blue": {"ids": ids}, "yellow": {"ids": [2]}})
    for match in playing(settings, "classic", "idle", 60):
        game, reports = match.game, match.tick.coaches[Team.BLUE].report().robots
        if game.phase is Phase.PLAY:
            assert [report.id for report in reports if report.role] == sorted(ids)
        if any(game.score):
            break
    assert game.score == (1, 0)


@pytest.mark.parametrize("radio", ["2v2", "2v2-ascii"])
def test_classic_scores_and_passes_with_cheap_robots_within_either_codec(radio):
    codec = load_settings(radio).blue.radio.model_dump(exclude={"ids"})
    settings = load_settings("2v2-cheap").overridden({"radio": codec})
    for match in playing(settings, "classic", "classic", 300):
        passes = sum(tally.passes for tally in match.tick.analysis.statistics.teams)
        if any(match.game.score) and passes >= 3:
            break
    assert any(match.game.score)
    assert passes >= 3


def test_the_same_seed_gives_the_same_match_in_any_process():
    def endings(hash_seed):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-c", REPLAY]
        return subprocess.check_output(command, env=environment, text=True).splitlines()

    first, again, other_seed = endings("1")
    assert first == again != other_seed
    assert endings("2") == [first, again, other_seed]
