"""What holds whatever the strategy asks for."""

from itertools import cycle, groupby, pairwise
from math import hypot, inf, isfinite, nan, pi

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.commands import STOP
from coach.model.geometry import ZERO, Vec
from coach.model.intent import Intent
from coach.model.scene import Ball
from coach.referee.state import GameState, Phase
from tests.coach.board import TICK, Board, Doing, held_by, ours

HOLDER = ours(0, 0, 0, has_ball=True)
FAR_BALL = Ball(Vec(0.0, 0.9))


def asking(**wishes):
    return Doing(lambda world, robot: Intent(robot.position, robot.heading)._replace(**wishes))


def reckless():
    return asking(velocity=Vec(50, 0), spin=50, kick=50, dribble=True)


@pytest.mark.parametrize("config", ["2v2", "2v2-cheap"])
@pytest.mark.parametrize("angle", [0, pi / 2, pi, -pi / 2, 0.7, -2.5])
def test_robots_brake_before_the_walls(scenario, config, angle):
    charge = asking(velocity=Vec.polar(angle, 50))
    play = scenario(charge, ours={0: (0.6 * Vec.polar(angle).x, 0.6)}, config=config)
    field, radius = play.settings.field, play.settings.blue.robots.radius
    end = play.run(
        4, always=lambda m: field.contains(m.ours[0].position, field.margin - radius - 0.002)
    )
    assert not field.contains(end.ours[0].position)


def test_fast_robots_brake_before_the_walls(scenario):
    play = scenario(asking(velocity=Vec(0, 50)), ours={0: (1, -2)}, config="division-b")
    field = play.settings.field
    play.run(4, always=lambda m: field.contains(m.ours[0].position, field.margin - 0.092))
    assert max(m.ours[0].velocity.length for m in play.history) > 2.5


wild = st.one_of(st.floats(-10, 10), st.floats(), st.sampled_from((nan, inf, -inf, 1e308)))
wild_points = st.builds(Vec, wild, wild)
wishes = st.fixed_dictionaries(
    {},
    optional=dict.fromkeys(("heading", "spin", "speed", "kick", "chip"), wild)
    | dict.fromkeys(("target", "velocity", "drift"), wild_points),
)


@pytest.mark.parametrize("navigation", ["classic", "modern"])
@given(wishes=wishes)
def test_no_wish_gives_a_command_past_the_limits(settings, navigation, wishes):
    strategy = asking(**wishes)
    strategy.navigation = navigation
    board, limits = Board(strategy, settings), settings.blue.robots
    for _ in range(5):
        command = board.show(held_by(HOLDER), HOLDER, ticks=4)[0].command
        assert all(map(isfinite, command))
        assert hypot(command.forward, command.left) <= limits.max_speed + 1e-9
        assert abs(command.turn) <= limits.max_turn_rate
        assert min(command.kick, command.chip) >= 0
        assert hypot(command.kick, command.chip) <= settings.blue.kick.max_power + 1e-9


@pytest.mark.parametrize(
    "wish",
    [{"velocity": Vec(nan, 0)}, {"target": Vec(0, nan)}, {"spin": nan}, {"kick": nan}],
    ids=str,
)
def test_nan_stops_the_robot(settings, wish):
    board = Board(asking(**{"velocity": Vec(1, 0), "dribble": True} | wish), settings)
    assert board.show(held_by(HOLDER), HOLDER)[0].command == STOP


def test_speed_builds_up_within_the_acceleration_limit(settings):
    board = Board(asking(velocity=Vec(50, 0)), settings)
    speeds = [0.0] + [board.show(FAR_BALL, ours(0, 0, 0))[0].command.forward for _ in range(10)]
    most = settings.blue.robots.max_acceleration * TICK
    assert all(0 < after - before <= most + 1e-9 for before, after in pairwise(speeds))


def test_a_robot_that_skids_brakes_before_it_steers(settings):
    board = Board(asking(velocity=Vec(0, 0.5)), settings)
    assert board.show(FAR_BALL, ours(0, 0, 0), ticks=30)[0].command.left == pytest.approx(0.5)
    assert board.show(FAR_BALL, ours(0, 0, 0, velocity=Vec(1.5, 0)), ticks=30)[0].command == STOP


@pytest.mark.parametrize(
    ("ball", "fires"),
    [
        (Ball(Vec(0.105, 0.0)), True),
        (Ball(Vec(0.25, 0.0), Vec(-3.0, 0.0)), True),
        (Ball(Vec(0.3, 0.0)), False),
        (Ball(Vec(-0.11, 0.0)), False),
        (Ball(Vec(0.03, 0.11)), False),
        (Ball(Vec(0.12, 0.0), Vec(2.0, 0.0)), False),
        (Ball(Vec(0.105, 0.0), unseen=2.0), False),
    ],
    ids=["in front", "arriving", "far", "behind", "beside", "leaving", "long unseen"],
)
def test_the_kicker_fires_only_with_the_ball_in_front(settings, ball, fires):
    command = Board(asking(kick=3), settings).show(ball, ours(0, 0, 0))[0].command
    assert command.kick == (3 if fires else 0)


@pytest.mark.parametrize("has_ball", [True, False])
def test_the_kicker_rests_between_kicks_at_a_ball_that_stays(settings, has_ball):
    board = Board(asking(kick=3), settings.overridden({"kick": {"cooldown": 1.0}}))
    robot = HOLDER._replace(has_ball=has_ball)
    firing = [board.show(held_by(robot), robot)[0].command.kick > 0 for _ in range(300)]
    spans = [(on, len(list(ticks)) * TICK) for on, ticks in groupby(firing)][:-1]
    assert len(spans) >= 4
    assert all(seconds < 0.7 if on else seconds > 1.0 - 2 * TICK for on, seconds in spans)


def test_flicking_the_kick_on_and_off_does_not_dodge_the_cool_down(settings):
    wishes = cycle([3, 0, 0, 0])
    flicking = Doing(lambda world, robot: Intent(robot.position, 0.0, kick=next(wishes)))
    board = Board(flicking, settings.overridden({"kick": {"cooldown": 1.0}}))
    robot = HOLDER._replace(has_ball=False)
    firing = [board.show(held_by(robot), robot)[0].command.kick > 0 for _ in range(120)]
    assert any(firing[:25])
    assert not any(firing[35:80])


@pytest.mark.parametrize(("has_ball", "ticks"), [(True, 1), (True, 3), (False, 30)])
def test_a_halt_does_not_cut_the_cool_down_short(settings, has_ball, ticks):
    board = Board(asking(kick=3), settings.overridden({"kick": {"cooldown": 1.0}}))
    robot = HOLDER._replace(has_ball=has_ball)
    assert board.show(held_by(robot), robot, ticks=ticks)[0].command.kick
    board.show(held_by(robot), robot, game=GameState(Phase.HALT))
    assert not board.show(held_by(robot), robot, ticks=3)[0].command.kick


@pytest.mark.parametrize(
    ("kicker", "wish", "sent"),
    [
        ({"max_power": 2}, (9, 0), (2, 0)),
        ({}, (8, 6), (4, 3)),
        ({"chip": False}, (2, 2), (2, 0)),
        ({"step": 1}, (2.4, 0), (2, 0)),
        ({"step": 1}, (0.2, 0), (1, 0)),
        ({"step": 1, "max_power": 3.5}, (9, 0), (3, 0)),
        ({}, (-3, 2), (0, 0)),
    ],
)
def test_a_kick_is_one_that_the_kicker_can_make(settings, kicker, wish, sent):
    board = Board(asking(kick=wish[0], chip=wish[1]), settings.overridden({"kick": kicker}))
    command = board.show(held_by(HOLDER), HOLDER)[0].command
    assert (command.kick, command.chip) == pytest.approx(sent)


@pytest.mark.parametrize("phase", [Phase.HALT, Phase.TIMEOUT])
def test_a_halt_stops_wheels_kicker_and_dribbler_at_once(settings, phase):
    board = Board(reckless(), settings)
    command = board.show(held_by(HOLDER), HOLDER, ticks=5)[0].command
    assert all((command.forward, command.turn, command.kick, command.dribble))
    board.show(held_by(HOLDER), HOLDER, game=GameState(phase))
    assert board.commands == {0: STOP, 1: STOP}


@pytest.mark.parametrize(
    ("robots", "benched", "moving"),
    [
        ({0: 0, 1: 0, 5: 0}, (), {0, 1}),
        ({0: 0, 1: 0.21, 5: 0}, (), {0}),
        ({0: 0, 5: 0}, (), {0, 5}),
        ({0: 0, 1: 0, 5: 0}, (0,), {1, 5}),
        ({0: 0, 9: 0}, (), {0}),
    ],
    ids=["a spare waits", "unseen", "one is gone", "benched", "a stranger"],
)
def test_only_robots_that_are_seen_fit_and_in_the_line_up_move(settings, robots, benched, moving):
    board = Board(reckless(), settings.overridden({"blue": {"spares": [5]}}))
    seen = [ours(n, 0, 0.4 * row - 0.4, unseen=age) for row, (n, age) in enumerate(robots.items())]
    board.show(FAR_BALL, *seen, ticks=3, benched=set(benched))
    assert board.commands.keys() == {0, 1, 5}
    assert {number for number, command in board.commands.items() if command != STOP} == moving


def test_a_robot_that_is_seen_again_starts_from_rest(settings):
    board, robot = Board(asking(velocity=Vec(1, 0)), settings), ours(0, 0, 0, velocity=ZERO)
    assert board.show(FAR_BALL, robot, ticks=20)[0].command.forward > 0.5
    board.show(FAR_BALL, robot._replace(unseen=0.3))
    assert board.show(FAR_BALL, robot)[0].command.forward < 0.1


def test_a_kicker_stays_armed_while_a_ball_that_is_forecast_to_bounce_may_still_arrive(settings):
    board, robot = Board(asking(kick=3), settings), ours(0, 0, 0)
    balls = [(0.15, -3.0), (0.11, 1.5), (0.14, 1.5), (0.3, 1.5)]
    kicks = [board.show(Ball(Vec(x, 0.0), Vec(vx, 0.0)), robot)[0].command.kick for x, vx in balls]
    assert kicks == [3, 3, 3, 0]
