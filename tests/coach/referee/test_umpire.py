from math import pi

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball, Robot, Scene
from coach.referee import spots
from coach.referee.events import Call
from coach.referee.state import GameState, Phase
from coach.teams import Side, Team
from drivers.settings_file import load_settings
from tests.coach.referee.pitch import Pitch

BLUE, YELLOW = Team
PRESETS = {name: load_settings(name) for name in ("2v2", "division-b", "division-a")}


@pytest.fixture(params=[{}, {"lag": 6, "noise": 0.003}], ids=["truth", "tracked"])
def pitch(request, settings):
    return Pitch(settings, **request.param).kicked_off()


@pytest.fixture
def walled(settings):
    field = {"margin": 0, "area_depth": 0, "area_width": 0}
    return Pitch(settings.overridden({"field": field, "ids": [0, 1, 2, 3, 4]})).kicked_off()


@pytest.mark.parametrize("speed", [0.1, 1, 6.5])
def test_a_goal_counts_once_and_the_conceding_team_kicks_off(pitch, speed):
    pitch.roll((1.2, 0.1), (speed, 0))
    pitch.until(Phase.PREPARE_KICKOFF)
    assert pitch.until(Phase.KICKOFF) < 1
    assert pitch.ball.position == ZERO
    assert (pitch.state.score, pitch.state.taker) == ((1, 0), YELLOW)
    assert pitch.placements[-1].robots == ()


def test_a_ball_on_the_line_is_no_goal(pitch):
    pitch.roll((1.355, 0))
    assert pitch.run(2).state.phase is Phase.PLAY


@pytest.mark.parametrize(
    ("y", "keeper_x", "goals"),
    [(0.05, 0.8, 1), (0.05, 1.42, 0), (0.17, 0.8, 0)],
    ids=["back of the goal", "keeper", "post"],
)
def test_a_rebound_between_two_frames(settings, y, keeper_x, goals):
    pitch = Pitch(settings, period=1 / 20).kicked_off()
    pitch.put("yellow0", (keeper_x, 0.05))
    pitch.roll((0.975, y), (6.5, 0))
    pitch.step()
    pitch.roll((1.45, y), (-3, 0))
    pitch.step()
    assert pitch.ball.position.x < 1.35
    assert pitch.state.score == (goals, 0)


@pytest.mark.parametrize(
    ("start", "velocity", "height"),
    [((1.3, 0.3), (3, -3), 0), ((1.2, 0), (3, 0), 0.2), ((1.2, 0.2), (6.5, 0), 0)],
    ids=["side netting", "over the bar", "wide"],
)
def test_a_miss_is_out(pitch, start, velocity, height):
    pitch.roll(start, height=height)
    pitch.step()
    pitch.roll(start, velocity, height=height)
    pitch.until(Phase.FREE_KICK)
    assert pitch.state.score == (0, 0)


def test_a_phantom_or_a_guess_in_the_goal_is_no_goal(pitch):
    pitch.roll((1.45, 0))
    pitch.step()
    pitch.roll((1.2, 0))
    pitch.run(0.2).roll((1.3, 0), (1, 0), unseen=0.1)
    pitch.run(0.2).roll((1.25, 0))
    assert pitch.run(1).state[:1] == (Phase.PLAY,)
    assert pitch.state.score == (0, 0)


def test_a_ball_that_vanishes_into_the_goal_is_a_goal(pitch):
    pitch.roll((1.3, 0), (0.2, 0), unseen=0.1)
    assert pitch.run(1).state.score == (1, 0)


@pytest.mark.parametrize("name", ["blue1", "yellow1"])
def test_a_ball_out_is_a_free_kick_against_the_last_toucher(pitch, name):
    pitch.strike(name, (0.3, 0.3), (0, 2))
    pitch.until(Phase.STOP)
    assert pitch.until(Phase.FREE_KICK) < 0.6
    assert pitch.state.taker is pitch.robots[name].team.other
    assert pitch.ball.position.distance(Vec(0.3, 0.8)) < 0.02
    pitch.run(0.5).roll(pitch.ball.position, (0, -1))
    assert pitch.until(Phase.PLAY) < 0.1


def test_a_deflection_between_two_frames_is_a_touch(pitch):
    pitch.put("yellow1", (0.7, 0.45))
    pitch.strike("blue1", (0, 0.5), (6, 0))
    pitch.run(5 / 60).roll((0.6, 0.51), (-1, 4))
    pitch.until(Phase.STOP)
    assert pitch.state.next_taker is BLUE


@pytest.mark.parametrize("height", [0.3, 0], ids=["height known", "height unknown"])
def test_a_ball_that_flies_over_a_robot_is_not_touched(pitch, height):
    pitch.put("yellow1", (0, 0.7))
    pitch.strike("blue1", (0, 0.3), (0, 2))
    pitch.ball = pitch.ball._replace(height=height)
    pitch.until(Phase.STOP)
    assert pitch.state.next_taker is YELLOW


def test_a_restart_waits_for_the_opponents_but_not_for_ever(pitch):
    pitch.put("yellow1", (0, 0.58))
    pitch.call(Call.FREE_KICK, BLUE, Vec(0, 0.8))
    rules = pitch.settings.rules
    assert pitch.until(Phase.FREE_KICK) == pytest.approx(rules.prepare_time, abs=0.2)
    assert pitch.until(Phase.PLAY) == pytest.approx(rules.free_kick_time, abs=0.1)


def test_a_kick_off_waits_for_the_centre_to_be_clear_and_for_own_halves(pitch):
    pitch.put("blue1", (0.05, 0))
    pitch.roll((1.3, 0), (2, 0))
    pitch.until(Phase.PREPARE_KICKOFF)
    pitch.roll((1.45, 0))
    assert pitch.run(1).ball.position != ZERO
    pitch.put("blue1", (0.6, 0.6))
    assert pitch.run(1).ball.position == ZERO
    assert pitch.state.phase is Phase.PREPARE_KICKOFF
    pitch.put("blue1", (-0.5, 0))
    assert pitch.until(Phase.KICKOFF) < 0.1


def test_a_lost_teleport_is_repeated(pitch):
    pitch.roll((0, 0.9), (0, 1))
    pitch.until(Phase.STOP)
    pitch.run(0.15).roll((0, 1.2))
    pitch.until(Phase.FREE_KICK, within=1.5)
    assert pitch.ball.position.y < 0.9


@pytest.mark.parametrize("radius", [0, 0.1, 0.2, 0.45])
def test_circling_with_the_ball_is_a_stall(pitch, radius):
    started = pitch.now
    while pitch.state.phase is Phase.PLAY and pitch.now - started < 14:
        angle = 2 * pitch.now
        pitch.carry("blue1", Vec.polar(angle, radius), Vec.polar(angle + pi / 2, 0.5))
        pitch.step()
    assert pitch.now - started > 9.9
    assert (pitch.state.stalls, pitch.state.next_phase) == (1, Phase.PLAY)


def test_wrestling_is_a_stall_and_the_ball_is_dropped_clear(pitch):
    for push in range(19):
        velocity = (0.2 if push % 2 else -0.2, 0)
        pitch.put("blue1", pitch.ball.position - Vec(0.1, 0), velocity)
        pitch.put("yellow1", pitch.ball.position + Vec(0.1, 0), velocity)
        pitch.roll(pitch.ball.position, velocity)
        pitch.run(0.5)
    assert pitch.until(Phase.STOP) < 0.6
    assert all(r.position.distance(pitch.state.spot) > 0.15 for r in pitch.robots.values())


def test_passing_to_and_fro_is_progress(pitch):
    for leg in range(20):
        sign = 1 if leg % 2 else -1
        pitch.roll((-0.5 * sign, 0.5), (sign, 0))
        pitch.run(1)
    assert pitch.state.stalls == 0


@pytest.mark.parametrize("side", Side)
def test_halves_change_ends_and_the_match_ends_halted(settings, side):
    pitch = Pitch(settings, blue_side=side, duration=8, lag=4)
    takers = []
    for half, blue_side in enumerate((side, side.other), 1):
        pitch.until(Phase.PREPARE_KICKOFF)
        pitch.until(Phase.KICKOFF)
        takers.append(pitch.state.taker)
        assert (pitch.state.half, pitch.state.blue_side) == (half, blue_side)
        assert all(pitch.state.defender_at(r.position.x) is r.team for r in pitch.robots.values())
    assert set(takers) == set(Team)
    pitch.roll((1.3, 0), (1, 0))
    pitch.until(Phase.HALT)
    assert pitch.state.score.of(BLUE if side is Side.RIGHT else YELLOW) == 1
    pitch.call(Call.PLAY)
    state = pitch.run(1).state
    assert (state.over, state.halted, state.clock, state.time_left) == (True, True, 8, 0)


def test_walls_keep_the_ball_in_and_a_goal_resets_everyone(walled):
    start = dict(walled.robots)
    walled.roll((0.3, 0.99))
    assert walled.run(1).state.phase is Phase.PLAY
    walled.put("blue2", (1, 0.5))
    walled.roll((1.34, 0), (0.5, 0))
    walled.until(Phase.PREPARE_KICKOFF)
    assert walled.until(Phase.KICKOFF) < 0.5
    assert (walled.state.score, walled.robots["blue2"]) == ((1, 0), start["blue2"])


def test_a_stall_between_walls_returns_the_ball_to_the_centre(walled):
    walled.roll((1.2, 0.9))
    walled.until(Phase.STOP)
    walled.until(Phase.PLAY)
    assert walled.ball.position.length < 0.2
    assert walled.state.stalls == 1


shares = st.floats(-1.2, 1.2)


@given(st.sampled_from(sorted(PRESETS)), shares, shares, st.floats(-0.2, 0.2))
@example("division-a", 1.125, 1.1875, 0.0)
def test_a_restart_spot_is_always_playable(preset, x, y, offset):
    settings = PRESETS[preset]
    field = settings.field
    wanted = Vec(x * field.half_length, y * field.half_width)
    robot = Robot(BLUE, 0, spots.playable(wanted, settings) + Vec(offset, 0))
    spot = spots.clear_of_robots(wanted, Scene(0, Ball(wanted), (robot,)), settings)
    assert field.contains(spot, -0.199)
    assert not field.in_area(spot, 0.999 if settings.rules.league else 0.2)
    assert spot.distance(robot.position) > 0.15


@given(st.sampled_from(sorted(PRESETS)), st.integers(1, 11), st.sampled_from(Side))
def test_a_line_up_keeps_robots_apart_in_their_own_half(preset, count, side):
    settings = PRESETS[preset].overridden({"ids": list(range(count)), "blue": {"spares": [15]}})
    state = GameState(blue_side=side)
    robots = spots.line_up(settings, state, BLUE)
    assert len(robots) == 2 * count + 1
    for i, robot in enumerate(robots):
        assert state.defender_at(robot.position.x) is robot.team
        assert all(robot.position.distance(other.position) >= 0.18 for other in robots[:i])
