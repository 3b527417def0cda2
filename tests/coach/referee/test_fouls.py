from math import sin

import pytest

from coach.model.geometry import Vec
from coach.referee.events import Call
from coach.referee.fouls.foul import Offence
from coach.referee.state import Phase
from coach.teams import Team
from drivers.settings_file import load_settings
from tests.coach.referee.pitch import Pitch

BLUE, YELLOW = Team
LEAGUE = load_settings("division-b")


@pytest.fixture(params=[0.0, 0.002], ids=["truth", "tracked"])
def pitch(request):
    return Pitch(LEAGUE, noise=request.param).kicked_off()


@pytest.fixture
def placing():
    pitch = Pitch(LEAGUE.overridden({"rules": {"placement": True}})).kicked_off()
    pitch.call(Call.FREE_KICK, BLUE, Vec(0, 2.5))
    pitch.until(Phase.PLACEMENT)
    return pitch


def called(pitch):
    return [(f"{foul.team}{foul.robot}", foul.rule) for foul in pitch.referee.recent_fouls]


def awarded(pitch):
    return pitch.state.next_phase, pitch.state.next_taker


def test_the_lowest_id_keeps_goal():
    state = Pitch(LEAGUE.overridden({"blue": {"ids": [7, 3, 9]}})).state
    assert (state.keepers, state.allowed) == ((3, 0), (3, 6))


@pytest.mark.parametrize(("speed", "seconds", "fouls"), [(1.8, 3, 1), (1.8, 1.9, 0), (1.45, 3, 0)])
def test_speed_at_a_stop(pitch, speed, seconds, fouls):
    pitch.call(Call.STOP)
    pitch.put("blue2", (-3, 2.7), (speed, 0))
    assert called(pitch.run(seconds)) == [("blue2", Offence.STOP_SPEED)] * fouls


def test_each_fast_robot_is_blamed_once_in_a_stoppage(pitch):
    pitch.call(Call.STOP)
    pitch.put("blue2", (-3, 2.7), (0, 1.8))
    pitch.put("blue3", (-2, 2.7), (0, 1.8))
    assert called(pitch.run(8)) == [("blue2", Offence.STOP_SPEED), ("blue3", Offence.STOP_SPEED)]


def test_standing_near_the_ball_at_a_stop_has_no_automatic_sanction(pitch):
    pitch.call(Call.STOP)
    pitch.put("yellow2", (0, 0.4))
    assert called(pitch.run(5)) == []


def test_a_defender_near_a_free_kick_fouls_every_two_seconds_and_sets_its_time_back(pitch):
    pitch.call(Call.FREE_KICK, BLUE, Vec(0, 2))
    pitch.until(Phase.FREE_KICK)
    pitch.put("blue1", (-0.2, 2))
    pitch.put("yellow1", (0.4, 2))
    assert called(pitch.run(3)) == [("yellow1", Offence.KICK_DISTANCE)] * 2
    pitch.put("yellow1", (1, 2))
    assert pitch.until(Phase.PLAY) == pytest.approx(9, abs=0.1)


@pytest.mark.parametrize(("x", "fouls"), [(3.3, 1), (3.2, 0), (-3.3, 0)])
def test_distance_to_their_area_at_a_stop(pitch, x, fouls):
    pitch.call(Call.STOP)
    pitch.put("blue1", (x, 0))
    assert called(pitch.run(3)) == [("blue1", Offence.AREA_DISTANCE)] * fouls
    assert awarded(pitch) == ((Phase.FREE_KICK, YELLOW) if fouls else (Phase.PLAY, None))


def test_a_robot_by_their_area_loses_the_free_kick_and_the_second_time_is_carried_off(pitch):
    pitch.call(Call.FREE_KICK, BLUE, Vec(0, 2))
    pitch.until(Phase.FREE_KICK)
    pitch.put("blue1", (3.35, 0))
    pitch.until(Phase.STOP, within=2.1)
    assert awarded(pitch) == (Phase.FREE_KICK, YELLOW)
    assert called(pitch.run(5)) == [("blue1", Offence.AREA_DISTANCE)] * 2
    assert pitch.robots["blue1"].position.x < -4.59
    assert pitch.state[:2] == (Phase.FREE_KICK, YELLOW)


def test_an_attacker_touching_the_ball_partly_in_the_area(pitch):
    pitch.strike("blue1", (3.49, 0.5), (0.1, 0))
    assert called(pitch) == []
    pitch.strike("blue1", (3.55, 0.5), (0.1, 0))
    assert called(pitch) == [("blue1", Offence.ATTACKER_IN_AREA)]
    assert (pitch.run(1).state.phase, pitch.state.fouls) == (Phase.PLAY, (1, 0))


def test_a_defender_touching_the_ball_wholly_in_the_area_concedes_a_penalty(pitch):
    pitch.strike("blue0", (-3.8, 0.5), (0.1, 0))
    pitch.strike("blue1", (-3.45, -0.5), (0.1, 0))
    assert called(pitch) == []
    pitch.strike("blue1", (-3.7, -0.5), (0.1, 0))
    assert called(pitch) == [("blue1", Offence.DEFENDER_IN_AREA)]
    pitch.until(Phase.PENALTY)
    assert (pitch.state.taker, pitch.ball.position) == (YELLOW, (1.5, 0))
    assert pitch.state.fouls == (0, 0)


@pytest.mark.parametrize(
    ("velocity", "seconds", "score"), [((0, 0), 10, 0), ((1, 0), 0.2, 0), ((-4, 0), 1.5, 1)]
)
def test_a_penalty_ends_with_a_goal_or_a_goal_kick(pitch, velocity, seconds, score):
    pitch.call(Call.PENALTY, YELLOW)
    pitch.until(Phase.PENALTY)
    pitch.put("blue0", (-4.4, 0.4))
    pitch.roll(pitch.ball.position, velocity)
    assert pitch.until(Phase.STOP, Phase.PREPARE_KICKOFF) == pytest.approx(seconds, abs=0.1)
    assert (pitch.state.score, pitch.state.next_taker) == ((0, score), BLUE)


@pytest.mark.parametrize(("second", "fouls"), [("blue1", 1), ("blue2", 0), ("yellow1", 0)])
def test_double_touch(pitch, second, fouls):
    pitch.call(Call.FREE_KICK, BLUE, Vec(0, 2))
    pitch.until(Phase.FREE_KICK)
    pitch.strike("blue1", (0, 2), (1, 0))
    pitch.run(0.5).strike(second, (0.5, 2), (1, 0))
    pitch.run(0.2).strike("blue1", (0.9, 2), (1, 0))
    assert called(pitch) == [("blue1", Offence.DOUBLE_TOUCH)] * fouls
    assert pitch.state.fouls == (0, 0)


def test_dribbling_off_a_free_kick_is_a_double_touch(pitch):
    pitch.call(Call.FREE_KICK, BLUE, Vec(0, 2))
    pitch.until(Phase.FREE_KICK)
    pitch.carry("blue1", (0, 2), (0.5, 0))
    assert called(pitch.run(0.3)) == [("blue1", Offence.DOUBLE_TOUCH)]


def test_dribbling_more_than_a_metre(pitch):
    pitch.carry("blue1", (-1, 2.5), (1, 0))
    pitch.run(0.9).roll(pitch.ball.position + Vec(0.1, 0))
    pitch.step()
    pitch.carry("blue1", (0, 2.5), (1, 0))
    assert called(pitch.run(0.9)) == []
    assert called(pitch.run(0.2)) == [("blue1", Offence.DRIBBLING)]
    assert awarded(pitch) == (Phase.FREE_KICK, YELLOW)
    assert pitch.state.spot.distance(Vec(0, 2.5)) < 0.1


def test_an_opponents_touch_does_not_start_the_dribblers_metre_again(pitch):
    pitch.carry("blue1", (-1, 2.5), (1, 0))
    pitch.run(0.6)
    pitch.put("yellow1", pitch.ball.position + Vec(0, 0.09), (1, 0))
    pitch.run(0.05).put("yellow1", (2, 0))
    assert called(pitch.run(0.3)) == []
    assert called(pitch.run(0.15)) == [("blue1", Offence.DRIBBLING)]


@pytest.mark.parametrize(("forward", "upward", "fouls"), [(6.4, 0, 0), (6.7, 0, 1), (5, 5, 1)])
def test_ball_speed(pitch, forward, upward, fouls):
    pitch.strike("yellow1", (0, 2.5), (-forward, 0))
    pitch.ball = pitch.ball._replace(climb=upward, height=upward / 50)
    assert called(pitch.run(0.2)) == [("yellow1", Offence.BALL_SPEED)] * fouls
    assert pitch.state.phase is Phase.PLAY


def test_a_trackers_overshoot_at_a_kick_is_no_foul(pitch):
    pitch.strike("yellow1", (0, 2.5), (-7, 0))
    pitch.run(0.03).roll(pitch.ball.position, (-5, 0))
    assert called(pitch.run(0.3)) == []


@pytest.mark.parametrize(
    ("blue", "yellow", "offset", "guilty"),
    [
        (2, 0, 0, ["blue1"]),
        (0.4, 1.3, 0, ["yellow1"]),
        (1, 0.9, 0, ["blue1", "yellow1"]),
        (1.3, 0, 0, []),
        (2, 0, 0.16, []),
        (3, 3, 0.2, []),
    ],
)
def test_crash(pitch, blue, yellow, offset, guilty):
    pitch.put("blue1", (-0.3, 2.5), (blue, 0))
    pitch.put("yellow1", (0.3, 2.5 + offset), (-yellow, 0))
    assert called(pitch.run(0.4)) == [(name, Offence.CRASH) for name in guilty]
    assert pitch.state.phase is Phase.PLAY


@pytest.mark.parametrize(("swing", "stalls"), [(0.03, 1), (0.15, 0)])
def test_any_move_of_the_ball_is_progress_to_the_league(pitch, swing, stalls):
    for tick in range(12 * 60):
        pitch.carry("blue1", Vec(1.0, swing * sin(tick / 30)), Vec(0.0, 0.0))
        pitch.step()
    assert pitch.state.stalls == stalls


def test_a_ball_held_in_the_area(pitch):
    pitch.run(2).roll((-3.45, 0.8), (-0.05, 0))
    assert pitch.until(Phase.STOP) == pytest.approx(11, abs=0.2)
    assert called(pitch) == [("blue0", Offence.BALL_HELD)]
    assert (awarded(pitch), pitch.state.stalls) == ((Phase.FREE_KICK, YELLOW), 0)


@pytest.mark.parametrize(("height", "headed_in", "goals"), [(0.1, 0, 1), (0.3, 0, 0), (0.3, 1, 1)])
def test_no_goal_after_a_high_chip(pitch, height, headed_in, goals):
    pitch.strike("blue1", (2.2, 0.3), (3, 0))
    pitch.run(0.1).roll(pitch.ball.position, (3, 0), height=height)
    pitch.run(0.1).roll(pitch.ball.position, (3, 0))
    if headed_in:
        pitch.strike("blue2", (3, 0.3), (3, 0))
    pitch.until(Phase.STOP, Phase.PREPARE_KICKOFF)
    assert (pitch.state.score, pitch.state.next_taker) == ((goals, 0), YELLOW)


@pytest.mark.parametrize(("wait", "goals"), [(0.5, 0), (2.1, 1)])
def test_a_foul_in_the_last_two_seconds_annuls_a_goal(pitch, wait, goals):
    pitch.strike("blue1", (3.6, 0.3), (0.1, 0))
    pitch.roll((3.8, 0.3))
    pitch.run(wait).roll((3.8, 0.3), (3, 0))
    pitch.until(Phase.STOP, Phase.PREPARE_KICKOFF)
    assert (pitch.state.score, pitch.state.next_taker) == ((goals, 0), YELLOW)


@pytest.mark.parametrize(
    ("preset", "x", "spot"),
    [("division-b", -1, (-1, 1.8)), ("division-b", 0, (3.5, 2.8)), ("division-a", -1, (5, 4.3))],
)
def test_an_aimless_kick_is_taken_back_in_division_b(preset, x, spot):
    pitch = Pitch(load_settings(preset)).kicked_off()
    pitch.robots = {"blue1": pitch.robots["blue1"]}
    pitch.strike("blue1", (x, 1.8), (5, 0))
    pitch.until(Phase.STOP)
    assert awarded(pitch) == (Phase.FREE_KICK, YELLOW)
    assert pitch.state.spot.distance(Vec(*spot)) < 0.15


@pytest.mark.parametrize(("height", "climb", "fouls"), [(0.5, 0, 1), (0.05, 2, 1), (0.3, -3, 0)])
def test_a_ball_over_the_wall(pitch, height, climb, fouls):
    pitch.strike("blue1", (1, 2.5), (0, 3))
    pitch.run(0.1).roll(pitch.ball.position, (0, 3), height=height, climb=climb)
    pitch.until(Phase.STOP)
    assert called(pitch) == [("blue1", Offence.BOUNDARY_CROSSING)] * fouls
    assert awarded(pitch) == (Phase.FREE_KICK, YELLOW)


@pytest.mark.parametrize(
    ("velocity", "guilty"), [((0.5, 0), ["blue1"]), ((-0.5, 0), ["yellow1"]), ((0, 0.5), [])]
)
def test_pushing(pitch, velocity, guilty):
    pitch.put("blue1", (-1, 2), velocity)
    pitch.put("yellow1", (-0.82, 2), velocity)
    assert called(pitch.run(0.35)) == []
    assert called(pitch.run(0.3)) == [(name, Offence.PUSHING) for name in guilty]
    assert (pitch.state.phase is Phase.STOP) == bool(guilty)


def test_a_penalty_may_be_chipped(pitch):
    pitch.call(Call.PENALTY, BLUE)
    pitch.until(Phase.PENALTY)
    pitch.put("yellow0", (4.4, 0.4))
    pitch.roll(pitch.ball.position, (4, 0), height=0.4)
    pitch.run(0.5).roll(pitch.ball.position, (4, 0))
    assert pitch.run(1.2).state.score == (1, 0)


@pytest.mark.parametrize(("speeds", "score"), [((0, 2), (1, 0)), ((2, 0), (0, 0))])
def test_a_foul_decides_a_penalty(pitch, speeds, score):
    pitch.call(Call.PENALTY, BLUE)
    pitch.until(Phase.PENALTY)
    pitch.put("blue1", (2, 2.5), (speeds[0], 0))
    pitch.put("yellow0", (2.4, 2.5), (-speeds[1], 0))
    assert (pitch.run(0.2).state.score, pitch.state.next_taker) == (score, YELLOW)


def commit_fouls(pitch, count):
    """Blue kicks too hard, again and again."""
    for _ in range(count):
        pitch.strike("blue1", (0, 2.5), (7, 0))
        pitch.run(0.3).roll((0, 2))
        pitch.run(2)
    return pitch.state


def test_every_third_foul_costs_a_robot_for_two_minutes_of_play():
    pitch = Pitch(LEAGUE.overridden({"rules": {"stall_time": 600}}), period=0.1).kicked_off()
    del pitch.robots["blue5"]
    assert commit_fouls(pitch, 2).allowed == (6, 6)
    state = commit_fouls(pitch, 1)
    assert (state.fouls, state.yellow_cards, state.allowed) == ((3, 0), (1, 0), (5, 6))
    pitch.call(Call.STOP)
    assert pitch.run(30).state.card_times == state.card_times
    pitch.call(Call.PLAY)
    assert pitch.run(117).state.allowed == (5, 6)
    assert pitch.run(2).state.allowed == (6, 6)


def test_a_third_card_at_a_time_is_red_and_a_restored_match_keeps_them_all():
    pitch = Pitch(LEAGUE.overridden({"rules": {"stall_time": 600}}), period=0.1).kicked_off()
    pitch.robots = {"blue1": pitch.robots["blue1"]}
    state = commit_fouls(pitch, 9)
    assert (state.yellow_cards, state.red_cards, state.allowed) == ((2, 0), (1, 0), (3, 6))
    resumed = Pitch(pitch.settings, period=0.1)
    resumed.referee.restore(state)
    assert (resumed.state.card_times, resumed.state.allowed) == (state.card_times, (3, 6))
    resumed.call(Call.PLAY)
    assert resumed.run(120).state.allowed == (5, 6)


def test_a_robot_too_many_stops_play_after_ten_seconds_and_is_carried_off():
    pitch = Pitch(LEAGUE.overridden({"rules": {"stall_time": 600}}), period=0.1).kicked_off()
    commit_fouls(pitch, 3)
    assert pitch.until(Phase.STOP) == pytest.approx(8, abs=0.3)
    assert called(pitch)[-1] == ("blue5", Offence.TOO_MANY_ROBOTS)
    pitch.until(Phase.PLAY)
    assert pitch.run(20).state.phase is Phase.PLAY


@pytest.mark.parametrize(("place", "goals"), [((-1, -2), 0), ((-4.64, 1.4), 1)])
def test_no_goal_with_a_robot_too_many(place, goals):
    pitch = Pitch(LEAGUE).kicked_off()
    commit_fouls(pitch, 3)
    pitch.put("blue5", place)
    pitch.strike("blue1", (3, 0.3), (3, 0))
    assert pitch.run(1).state.score == (goals, 0)


def test_ordinary_rules_call_no_fouls(settings):
    pitch = Pitch(settings).kicked_off()
    pitch.carry("blue1", (-0.5, 0.2), (2, 0))
    assert pitch.run(0.9).state.phase is Phase.PLAY
    assert (pitch.state.fouls, pitch.state.keepers) == ((0, 0), (None, None))


def test_a_placement_needs_the_ball_at_rest_on_the_spot_and_the_robot_clear(placing):
    teleports = len(placing.placements)
    placing.put("blue1", (0, 2.3))
    placing.roll((0, 2.4))
    assert placing.run(2).state[:2] == (Phase.PLACEMENT, BLUE)
    placing.put("blue1", (0, 2.2))
    placing.until(Phase.FREE_KICK, within=1)
    assert (placing.state.taker, placing.state.spot) == (BLUE, (0, 2.4))
    assert len(placing.placements) == teleports
    assert placing.referee.placements[-1][:3] == (BLUE, True, pytest.approx(0.1))


def test_a_failed_placement_gives_the_other_team_the_kick(placing):
    placing.roll((0, 2.3))
    assert placing.until(Phase.STOP, within=31) == pytest.approx(30, abs=0.1)
    placing.until(Phase.FREE_KICK)
    assert (placing.state.taker, placing.ball.position) == (YELLOW, (0, 2.5))


def test_standing_in_the_way_of_a_placement(placing):
    placing.put("yellow1", (0.4, 1.5))
    assert called(placing.run(3)) == [("yellow1", Offence.INTERFERENCE)]
    placing.put("yellow2", (-0.4, 1.5))
    assert placing.until(Phase.STOP, within=50) == pytest.approx(47, abs=0.1)
    assert placing.state.fouls == (0, 1)
