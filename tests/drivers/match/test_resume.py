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


TEAMS = {"blue": "basic", "yellow": "basic", "seed": 1}


def score_a_goal(match):
    match.call("goal", "blue")
    match.run(0.1)


def test_statistics_count_on(tmp_path):
    with Match(record=tmp_path / "a.log", **TEAMS) as match:
        match.run(until=lambda _: match.result()["teams"]["blue"]["kicks"] > 1)
        score_a_goal(match)
    again = Match(resume=tmp_path / "a.log", **TEAMS)
    again.run(0.1)
    before, after = match.result(), again.result()
    assert after["goals"] == before["goals"] != []
    for team in Team:
        assert after["teams"][team] == pytest.approx(before["teams"][team], abs=1e-3)


def test_a_match_resumed_twice_goes_on_from_where_it_last_was(tmp_path):
    first = tmp_path / "a.log"
    for goals, options in enumerate([{}, {"resume": first}, {"resume": first}, {"resume": "auto"}]):
        with Match(record=first, **options, **TEAMS) as match:
            assert match.game.score == (goals, 0)
            assert not match.snapshot().notices
            score_a_goal(match)
    assert sorted(path.name for path in tmp_path.iterdir())[:3] == ["a-2.log", "a-3.log", "a-4.log"]


def test_another_match_with_a_similar_name_is_no_continuation(tmp_path):
    with Match(record=tmp_path / "a.log", **TEAMS) as match:
        score_a_goal(match)
    with Match(record=tmp_path / "a-2.log", **TEAMS) as match:
        match.step()
    with Match(record=tmp_path / "a.log", resume="auto", **TEAMS) as match:
        assert match.game.score == (1, 0)


@pytest.mark.parametrize("mishap", ["cut", "empty continuation"])
def test_a_score_that_may_be_old_is_doubted_until_play_starts(tmp_path, capsys, mishap):
    log = tmp_path / "a.log"
    with Match(record=log, **TEAMS) as match:
        score_a_goal(match)
    if mishap == "cut":
        log.write_bytes(log.read_bytes()[:-50])
    else:
        (tmp_path / "a-2.log").touch()
    with Match(record=log, resume="auto", **TEAMS) as match:
        warning = "1 : 0 may not be the last score"
        assert warning in capsys.readouterr().err
        match.step()
        assert warning in match.snapshot().notices[0]
        match.call("play")
        match.step()
        assert not match.snapshot().notices


@pytest.mark.parametrize(("recorded", "left"), [((45.0,), 45.0), ((), 120.0)])
def test_a_yellow_card_is_served_on(tmp_path, recorded, left):
    """Recordings of coach 0.1 hold no card's clock."""
    teams = {"blue": "idle", "yellow": "idle", "config": "division-b"}
    with Match(record=tmp_path / "a.log", **teams) as match:
        match.call("halt")
        match.tick.referee.state = match.game._replace(
            yellow_cards=PerTeam(1, 0), allowed=PerTeam(5, 6), card_times=PerTeam(recorded, ())
        )
        match.step()
    game = Match(resume=tmp_path / "a.log", **teams).game
    assert (game.allowed, game.card_times) == ((5, 6), ((left,), ()))
