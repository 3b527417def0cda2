from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.model.geometry import ZERO, Vec
from coach.referee.events import Call, Event
from coach.referee.state import GameState, Phase
from coach.teams import PerTeam, Side, Team
from drivers.settings_file import load_settings
from tests.coach.referee.pitch import Pitch

BLUE, YELLOW = Team


@pytest.fixture
def field(settings):
    """A real field, in open play."""
    pitch = Pitch(settings, automatic=False, can_place=False, noise=0.003, duration=60)
    assert pitch.run(1).state.halted
    pitch.call(Call.PLAY)
    return pitch.kicked_off()


def score(pitch):
    pitch.roll((1.3, 0), (1, 0))
    pitch.run(0.15).roll(pitch.ball.position)


@pytest.mark.parametrize(
    ("ball", "velocity", "reason", "coming"),
    [
        ((1.2, 0), (1, 0), "goal for blue", Phase.KICKOFF),
        ((0.5, 0.9), (0, 1), "ball out", Phase.FREE_KICK),
        ((0.5, 0.5), (0, 0), "no progress", Phase.PLAY),
        ((-1.3, 0.5), (0.08, 0), "half-time", Phase.KICKOFF),
    ],
)
def test_the_umpire_halts_and_waits_for_the_person(field, ball, velocity, reason, coming):
    field.roll(ball, velocity)
    field.until(Phase.HALT, within=31)
    halted = field.state
    assert (halted.reason, halted.next_phase) == (reason, coming)
    field.roll(ZERO)
    assert field.run(20).state._replace(spot=halted.spot) == halted
    assert field.placements == []


def test_an_automatic_umpire_that_cannot_move_the_ball_waits_too(settings):
    pitch = Pitch(settings, can_place=False).kicked_off()
    score(pitch)
    assert pitch.run(10).state.halted


def test_a_restart_is_taken_where_the_person_put_the_ball(field):
    field.roll((0.5, 0.9), (0, 1))
    field.until(Phase.HALT)
    field.roll((0.2, 0.5))
    field.run(1).call(Call.PLAY)
    field.until(Phase.FREE_KICK, within=1)
    assert field.run(2).state.phase is Phase.FREE_KICK
    assert field.state.spot.distance(Vec(0.2, 0.5)) < 0.02


def test_play_with_the_ball_still_in_the_goal_asks_for_it(field):
    score(field)
    field.call(Call.PLAY)
    field.until(Phase.HALT)
    assert (field.state.reason, field.state.score) == ("put the ball on the field", (1, 0))


def test_a_ball_carried_through_the_goal_during_a_halt_is_no_goal(field):
    field.call(Call.HALT)
    score(field)
    field.call(Call.PLAY)
    assert field.run(1).state.score == (0, 0)


def test_a_free_kick_is_taken_where_the_ball_was_dragged_in_a_simulator(settings):
    pitch = Pitch(settings).kicked_off()
    pitch.call(Call.HALT)
    pitch.call(Call.FREE_KICK, BLUE, Vec(0, 0.7))
    assert pitch.run(1).ball.position == (0, 0.7)
    pitch.roll((0, -0.7))
    pitch.run(1).call(Call.PLAY)
    pitch.until(Phase.FREE_KICK)
    assert pitch.ball.position == pitch.state.spot == (0, -0.7)


calls = st.sampled_from([call for call in Call if call not in (Call.PLAY, Call.STOP)])
teams = st.sampled_from([BLUE, YELLOW, None])


@given(st.booleans(), st.booleans(), st.lists(st.tuples(calls, teams), max_size=8))
def test_only_play_or_stop_lifts_a_halt(settings, automatic, can_place, events):
    pitch = Pitch(settings, automatic=automatic, can_place=can_place, period=0.2)
    pitch.call(Call.HALT)
    for call, team in events:
        pitch.call(call, team)
        assert pitch.state.halted
        pitch.referee.automatic = not pitch.referee.automatic
        pitch.run(1)
    assert set(pitch.run(6).phases) <= {Phase.HALT, Phase.TIMEOUT}
    assert pitch.state.clock == 0
    pitch.call(Call.PLAY)
    pitch.until(Phase.PLAY, Phase.PENALTY)


@pytest.mark.parametrize(
    ("call", "phases"),
    [
        (Call.KICKOFF, [Phase.PREPARE_KICKOFF, Phase.KICKOFF]),
        (Call.FREE_KICK, [Phase.STOP, Phase.FREE_KICK]),
        (Call.PENALTY, [Phase.PREPARE_PENALTY, Phase.PENALTY]),
    ],
)
def test_a_call_sets_what_play_will_start(field, call, phases):
    field.call(call, YELLOW)
    assert field.state.halted
    assert (field.state.next_phase, field.state.next_taker) == (phases[1], YELLOW)
    field.call(Call.PLAY)
    field.until(phases[1])
    assert (field.phases[-2:], field.state.taker) == (phases, YELLOW)


@pytest.mark.parametrize("call", [Call.HALT, Call.TIMEOUT])
def test_a_halt_pauses_the_clock_and_play_goes_straight_on(field, call):
    clock = field.state.clock
    field.call(call, BLUE)
    field.now += 100
    field.call(Call.PLAY)
    assert field.run(1).state.phase is Phase.PLAY
    assert field.state.clock == pytest.approx(clock + 1, abs=0.02)


def test_a_persons_stop_lasts_until_play(settings):
    pitch = Pitch(settings).kicked_off()
    pitch.call(Call.STOP)
    pitch.call(Call.FREE_KICK, BLUE)
    assert pitch.run(20).state.phase is Phase.STOP
    pitch.call(Call.PLAY)
    pitch.until(Phase.FREE_KICK)


def test_a_goal_that_both_report_counts_once(field):
    score(field)
    field.run(30).call(Call.GOAL, BLUE)
    assert field.state.score == (1, 0)
    field.call(Call.GOAL, BLUE)
    assert field.state.score == (2, 0)


def test_a_goal_that_the_person_reports_first_counts_once(field):
    field.call(Call.GOAL, BLUE)
    score(field)
    assert field.state.score == (1, 0)


def test_a_late_report_of_a_goal_counts_once_after_a_brisk_kick_off(settings):
    pitch = Pitch(settings).kicked_off()
    score(pitch)
    pitch.kicked_off().call(Call.GOAL, BLUE)
    assert (pitch.state.score, pitch.state.phase) == ((1, 0), Phase.PLAY)
    pitch.run(6).call(Call.GOAL, BLUE)
    assert pitch.state.score == (2, 0)


def test_goals_are_taken_back_in_order(field):
    for team in (BLUE, YELLOW, BLUE):
        field.call(Call.GOAL, team)
    scores = []
    for _ in range(4):
        field.call(Call.UNDO_GOAL)
        scores.append(field.state.score)
    assert scores == [(1, 1), (1, 0), (0, 0), (0, 0)]
    assert field.state.next_phase is Phase.PLAY


def test_a_new_match_after_full_time(settings):
    pitch = Pitch(settings, duration=4).kicked_off()
    score(pitch)
    pitch.until(Phase.HALT)
    pitch.call(Call.NEW_MATCH)
    state = pitch.run(1).state
    assert (state.halted, state.over, state.score, state.time_left) == (True, False, (0, 0), 4)
    assert (state.half, state.blue_side, state.next_phase) == (1, Side.LEFT, Phase.KICKOFF)


def test_after_a_change_of_ends_the_same_goal_is_the_other_teams(field):
    field.call(Call.CHANGE_ENDS)
    field.roll(ZERO)
    field.call(Call.PLAY)
    score(field.kicked_off())
    assert (field.state.blue_side, field.state.score) == (Side.RIGHT, (0, 1))


def test_a_restored_match_waits_and_then_plays_out_its_time(settings):
    pitch = Pitch(settings, duration=60)
    pitch.referee.restore(GameState(score=PerTeam(2, 1), clock=55.0, half=2, blue_side=Side.RIGHT))
    assert pitch.run(10).state.halted
    pitch.call(Call.PLAY)
    assert pitch.until(Phase.HALT) == pytest.approx(5, abs=0.05)
    assert (pitch.state.score, pitch.state.blue_side) == ((2, 1), Side.RIGHT)


def test_a_deep_copy_of_the_referee_plays_on_as_the_original(settings):
    pitch = Pitch(settings).kicked_off()
    pitch.call(Call.FREE_KICK, Team.BLUE, Vec(0.5, 0.3))
    fork = deepcopy(pitch.run(0.2))
    assert fork.run(12).state == pitch.run(12).state
    assert fork.phases == pitch.phases
    assert fork.placements == pitch.placements


@pytest.fixture
def league():
    return Pitch(load_settings("division-b")).kicked_off()


def test_a_chosen_keeper_takes_over_at_the_next_stop(league):
    league.referee.call(Event(Call.KEEPER, BLUE, robot=3))
    assert (league.run(1).state.keepers, league.state.next_keepers) == ((0, 0), (3, None))
    league.call(Call.STOP)
    assert (league.run(1).state.keepers, league.state.next_keepers) == ((3, 0), (None, None))


def test_a_missing_keeper_is_replaced_by_the_robot_nearest_to_the_goal(league):
    del league.robots["yellow0"]
    league.put("yellow4", (3.3, 1.5))
    league.call(Call.STOP)
    assert league.run(0.5).state.keepers == (0, 0)
    assert league.run(1).state.keepers == (0, 4)


def test_a_robot_stays_called_off_until_it_has_been_taken_away(league):
    for number in (2, 15):  # there is no 15
        league.referee.call(Event(Call.SUBSTITUTE, BLUE, robot=number))
    assert league.run(3).state.called_off == ((2,), ())
    del league.robots["blue2"]
    assert league.run(1.5).state.called_off == ((), ())
