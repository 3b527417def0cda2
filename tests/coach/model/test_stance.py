import pytest

from coach.model.stance import playing_stance, shifted
from coach.referee.state import GameState
from coach.teams import PerTeam, Stance, Team


@pytest.mark.parametrize(
    ("score", "time_left", "blue", "yellow"),
    [
        ((1, 1), 5, "normal", "normal"),
        ((1, 0), 200, "normal", "normal"),
        ((1, 0), 30, "defensive", "offensive"),
        ((0, 4), 200, "offensive", "defensive"),
    ],
)
def test_auto_follows_the_score_and_the_time_left(score, time_left, blue, yellow):
    game = GameState(score=PerTeam(*score), time_left=time_left)
    assert [playing_stance(Stance.AUTO, game, team) for team in Team] == [blue, yellow]
    assert playing_stance(Stance.OFFENSIVE, game, Team.BLUE) is Stance.OFFENSIVE


def test_shifting_stops_at_either_end():
    assert shifted(Stance.NORMAL, 1) is shifted(Stance.OFFENSIVE, 1) is Stance.OFFENSIVE
    assert shifted(Stance.NORMAL, -1) is shifted(Stance.DEFENSIVE, -1) is Stance.DEFENSIVE
