"""A recorded match, taken up again."""

import pytest

from coach.model.geometry import Vec
from coach.referee.events import Call, Event
from coach.referee.state import Phase
from coach.teams import PerTeam, Team
from drivers.config.strategy_file import load_strategy
from drivers.match.assembly import open_match
from drivers.match.options import MatchOptions, View

FREE_KICK = Event(Call.FREE_KICK, Team.YELLOW, Vec(0.0, 0.7))


def opened(**options):
    strategies = {team: load_strategy("basic") for team in Team}
    return open_match(MatchOptions(view=View.NONE, seed=1, **options), strategies)


def resumed(log, interrupt):
    with opened(record=log, fast=True) as match:
        match.run(until=lambda: match.session.game.phase is Phase.PLAY)
        interrupt(match)
        match.run(until=lambda: True)
    with opened(resume=log) as match:
        match.run(until=lambda: True)
    assert (match.session.game.phase, match.session.game.reason) == (Phase.HALT, "match resumed")
    return match.session.game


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
    game = resumed(tmp_path / "a.log", lambda match: [match.whistle.call(c) for c in calls])
    assert (game.next_phase, game.next_taker) == restart


def test_a_free_kick_that_was_released_but_not_taken_is_kept_with_its_spot(tmp_path):
    def release(match):
        match.whistle.call(FREE_KICK)
        match.run(until=lambda: match.session.game.phase is Phase.FREE_KICK)

    game = resumed(tmp_path / "a.log", release)
    assert (game.next_phase, game.next_taker) == (Phase.FREE_KICK, Team.YELLOW)
    assert game.spot.distance(FREE_KICK.spot) < 0.05


def test_fouls_cards_and_stalls_count_on(tmp_path):
    books = {"fouls": PerTeam(4, 1), "yellow_cards": PerTeam(1, 0), "stalls": 2}

    def book(match):
        match.session.referee.state = match.session.game._replace(**books)

    game = resumed(tmp_path / "a.log", book)
    assert {key: getattr(game, key) for key in books} == books
