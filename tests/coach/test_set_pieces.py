"""Who stands where at a stoppage, and ball placement from the awkward places."""

from itertools import pairwise
from random import Random

import pytest

from coach.model.geometry import Vec
from coach.referee import spots
from coach.referee.state import GameState, Phase
from coach.teams import PerTeam, Team
from drivers.bench.placement import STARTS, attempt, placing_settings


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("start", STARTS)
def test_the_umpire_accepts_a_placement_from(start, seed):
    assert attempt(placing_settings(), start, seed).succeeded


def test_no_team_is_asked_for_a_ball_that_is_shut_in_behind_a_goal():
    settings = placing_settings()
    assert not spots.within_reach(Vec(-4.75, 0.2), settings)
    assert spots.within_reach(Vec(-4.75, 0.6), settings)
    assert spots.within_reach(Vec(-4.6, 0.2), settings)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("taker", Team)
@pytest.mark.parametrize(("config", "count"), [("2v2", 2), ("division-b", 4)])
def test_the_keeper_and_the_robot_at_the_ball_do_not_flicker(scenario, config, count, taker, seed):
    random, scale = Random(seed), 1 if config == "2v2" else 3
    ball = Vec(random.uniform(-0.55, 0.55), random.uniform(-0.6, 0.6)) * scale
    # All equally far from the ball, and in pairs equally far from our goal.
    bearing = ball.bearing(Vec(-1.35 * scale, 0))
    ours = {n: ball + Vec.polar(bearing + a, 0.42 * scale) for n, a in enumerate((1, -1, 2, -2))}
    game = GameState(Phase.STOP, spot=ball, next_phase=Phase.FREE_KICK, next_taker=taker)
    if config != "2v2":
        game = game._replace(keepers=PerTeam(0, 0))
    ours = dict(list(ours.items())[:count])
    play = scenario("classic", ours=ours, ball=ball, config=config, game=game, seed=seed)
    play.run(2.5)
    changes = [now.time for before, now in pairwise(play.history) if before.roles != now.roles]
    assert len([time for time in changes if time > 0.25]) <= 1  # a dead heat takes a moment
