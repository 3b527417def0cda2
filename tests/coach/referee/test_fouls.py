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


@pytest.mark.parametrize(("distance", "fouls"), [(0.5, 1), (0.6, 0)])
def test_distance_at_a_stop(pitch, distance, fouls):
    pitch.call(Call.STOP)
    pitch.put("yellow2", (0, 0.1 + distance))
    assert called(pitch.run(5)) == [("yellow2", Offence.STOP_DISTANCE)] * fouls


def test_only_the_taker_may_go_near_a_free_kick(pitch):
    pitch.call(Call.FREE_KICK, BLUE, Vec(0, 2))
    pitch.until(Phase.FREE_KICK)
    pitch.put("blue1", (-0.2, 2))
    pitch.put("yellow1", (0.4, 2))
    assert called(pitch.run(3)) == [("yellow1", Offence.STOP_DISTANCE)]


@pytest.mark.parametrize(("x", "fouls"), [(3.3, 1), (3.2, 0), (-3.3, 0)])
def test_distance_to_their_area_at_a_stop(pitch, x, fouls):
    pitch.call(Call.STOP)
    pitch.put("blue1", (x, 0))
    assert called(pitch.run(3)) == [("blue1", Offence.AREA_DISTANCE)] * fouls


def test_an_attacker_touching_the_ball_partly_in_the_area(pitch):
    pitch.strike("blue1", (3.49, 0.5), (0.1, 0))
    assert called(pitch) == []
    pitch.strike("blue1", (3.55, 0.5), (0.1, 0))
    assert called(pitch) == [("blue1", Offence.ATTACKER_IN_AREA)]
    assert awarded(pitch) == (Phase.FREE_KICK, YELLOW)
    assert not LEAGUE.field.in_area(pitch.state.spot, 0.99)


def test_a_defender_touching_the_ball_wholly_in_the_area_concedes_a_penalty(pitch):
    pitch.strike("blue0", (-3.8, 0.5), (0.1, 0))
    pitch.strike("blue1", (-3.45, -0.5), (0.1, 0))
    assert called(pitch) == []
    pitch.strike("blue1", (-3.7, -0.5), (0.1, 0))
    assert called(pitch) == [("blue1", Offence.DEFENDER_IN_AREA)]
    pitch.until(Phase.PENALTY)
    assert (pitch.state.taker, pitch.ball.position) == (YELLOW, (1.5, 0))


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


@pytest.mark.parametrize(("forward", "upward", "fouls"), [(6.4, 0, 0), (6.7, 0, 1), (5, 5, 1)])
def test_ball_speed(pitch, forward, upward, fouls):
    pitch.strike("yellow1", (0, 2.5), (-forward, 0))
    pitch.ball = pitch.ball._replace(climb=upward, height=upward / 50)
    assert called(pitch.run(0.2)) == [("yellow1", Offence.BALL_SPEED)] * fouls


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


def test_every_third_foul_costs_a_robot_for_two_minutes():
    pitch = Pitch(LEAGUE, period=0.1).kicked_off()
    for _ in range(3):
        assert pitch.state.allowed == (6, 6)
        pitch.strike("blue1", (0, 2.5), (7, 0))
        pitch.until(Phase.STOP)
        pitch.put("blue1", (-1, 0))
        pitch.until(Phase.PLAY)
    state = pitch.state
    assert (state.fouls, state.yellow_cards, state.allowed) == ((3, 0), (1, 0), (5, 6))
    booked = pitch.referee.recent_fouls[-1].time
    assert pitch.run(booked + 119 - state.clock).state.allowed == (5, 6)
    assert pitch.run(2).state.allowed == (6, 6)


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
    assert called(placing.run(3)) == [("yellow1", Offence.PLACEMENT_INTERFERENCE)]
