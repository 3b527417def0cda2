"""A recorded match, taken up again."""

import pytest

from coach import Match
from coach.model.geometry import Vec
from coach.referee.events import Call, Event
from coach.referee.state import Phase
from coach.teams import PerTeam, Team

FREE_KICK = Event(Call.FREE_KICK, Team.YELLOW, Vec(0.0, 0.7))


def resumed(log, interrupt):
    teams = {"blue": "basic", "yellow": "basic", "seed": 1}
    with Match(record=log, **teams) as match:
        match.run(until=lambda now: now.game.phase is Phase.PLAY)
        interrupt(match)
        match.step()
    match = Match(resume=log, **teams)
    match.step()
    assert (match.game.phase, match.game.reason) == (Phase.HALT, "match resumed")
    return match.game


@pytest.mark.parametrize(
    ("calls", "restart"),
    [
        ([], (Phase.PLAY, None)),
        ([Event(Call.GOAL, Team.BLUE)], (Phase.KICKOFF, Team.YELLOW)),
        (
            [Event(Call.PENALTY, Team.BLUE), Event(Call.TIMEOUT, Team.YELLOW)],
            (Phase.PENALTY, Team.BLUE),
        ),
    ],
)
def test_a_team_keeps_the_restart_that_it_was_given(tmp_path, calls, restart):
    game = resumed(tmp_path / "a.log", lambda match: [match.call(c) for c in calls])
    assert (game.next_phase, game.next_taker) == restart


def test_a_free_kick_that_was_released_but_not_taken_is_kept_with_its_spot(tmp_path):
    def release(match):
        match.call(FREE_KICK)
        match.run(until=lambda _: match.game.phase is Phase.FREE_KICK)

    game = resumed(tmp_path / "a.log", release)
    assert (game.next_phase, game.next_taker) == (Phase.FREE_KICK, Team.YELLOW)
    assert game.spot.distance(FREE_KICK.spot) < 0.05


def test_fouls_cards_and_stalls_count_on(tmp_path):
    books = {"fouls": PerTeam(4, 1), "yellow_cards": PerTeam(1, 0), "stalls": 2}

    def book(match):
        match.tick.referee.state = match.game._replace(**books)

    game = resumed(tmp_path / "a.log", book)
    assert {key: getattr(game, key) for key in books} == books
