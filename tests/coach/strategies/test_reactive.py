"""The teams from the Soccerbots table, on every kind of field."""

import pytest

from coach import Match, Phase, Team
from coach.referee.state import GameState
from coach.teams import PerTeam

pytestmark = pytest.mark.parametrize("team", ["subsumption", "basic", "brian", "dteam"])
KEEPER_IS_5 = GameState(Phase.PLAY, keepers=PerTeam(5, 0))


@pytest.mark.parametrize(
    ("config", "limit"), [("soccerbots", 600), ("2v2", 150), ("division-b", 300)]
)
def test_it_takes_a_two_goal_lead_over_idle(team, config, limit):
    match = Match(
        config=config, blue=team, yellow="idle", seed=2, duration=limit, blue_side="right"
    )
    while (game := match.game).score.blue - game.score.yellow < 2:
        assert not game.over
        match.step()


def test_only_the_named_keeper_enters_the_area_and_it_clears_the_ball(team, scenario):
    ours = {2: (-3, 0.5), 5: (-4.3, 0)}
    play = scenario(team, ours=ours, ball=(-4, 0.4), config="division-b", game=KEEPER_IS_5)
    in_area = play.settings.field.in_area
    play.run(
        6,
        always=lambda now: not in_area(now.ours[2].position) and not now.conceded,
        eventually=lambda now: now.ball.position.x > -2.5,
    )


def test_a_free_kick_is_kicked(team, scenario):
    game = KEEPER_IS_5._replace(phase=Phase.FREE_KICK, taker=Team.BLUE)
    ours = {2: (-1.5, 1), 5: (-4.3, 0)}
    play = scenario(team, ours=ours, ball=(-2.6, 0), config="division-b", game=game)
    kick = play.run(8, eventually=lambda now: now.ball.velocity.x > 1.5)
    assert kick.ball.position.distance((-2.6, 0)) < 0.15


@pytest.mark.parametrize("ball", [(0, 0.97), (1.3, -0.95), (-1.3, 0.95), (-1.15, 0.1)])
def test_a_league_robot_plays_a_ball_on_a_line_in_a_corner_or_in_an_area(team, scenario, ball):
    play = scenario(team, ours={4: (0, 0)}, ball=ball)
    play.run(8, eventually=lambda now: now.ball.position.distance(ball) > 0.25)
