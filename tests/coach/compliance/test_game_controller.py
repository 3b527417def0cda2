"""The whole team under a game controller's messages, with the umpire looking on for fouls."""

from itertools import pairwise

import pytest

from coach.model.geometry import Vec, distance_to_segment
from coach.model.scene import Ball, Placement, Robot
from coach.referee.controller.message import ControllerCommand, Stage, TeamInfo
from coach.referee.events import Call, Event
from coach.referee.placement import PlacementJudge
from coach.referee.state import Phase
from coach.teams import Side
from tests.coach.compliance.league import BLUE, Controlled

SQUAD = {2: (-4, 0.3), 5: (1, 1), 9: (-1, -1), 14: (2, -2)}
RIVALS = {0: (4.4, 0), 1: (2.5, 2.5)}
SPOT = Vec(-3.2, 1.74859)  # in vision's axes
both_sides = pytest.mark.parametrize("side", Side)


def in_our_area(point):
    return point.x < -3.5 and abs(point.y) < 1


@both_sides
@pytest.mark.parametrize(
    ("command", "stage"),
    [
        ("HALT", Stage.NORMAL_HALF_TIME),
        ("TIMEOUT_BLUE", Stage.NORMAL_FIRST_HALF),
        ("TIMEOUT_YELLOW", Stage.EXTRA_FIRST_HALF),
        ("STOP", Stage.POST_GAME),
    ],
)
def test_everything_stands_still(command, stage, side):
    league = Controlled("modern", SQUAD, RIVALS, side=side)
    league.command("FORCE_START")
    league.run(1, until=lambda: league.top_speed > 1)
    league.command(command, stage=stage)
    league.run(0.8)
    assert league.top_speed < 0.01


@both_sides
@pytest.mark.parametrize("command", ["STOP", "GOAL_YELLOW"])
def test_a_stop_in_full_play(command, side):
    league = Controlled("modern", SQUAD, RIVALS, side=side)
    league.command("FORCE_START")
    league.run(2, until=lambda: league.nearest < 0.4)
    league.command(command)
    league.run(2)
    assert max(league.run(1, watch=lambda: league.top_speed)) < 1.5
    assert league.nearest > 0.59
    assert league.fouls == []


@both_sides
@pytest.mark.parametrize("taker", ["BLUE", "YELLOW"])
def test_a_kick_off(taker, side):
    league = Controlled("modern", SQUAD, RIVALS, side=side)
    league.command(f"PREPARE_KICKOFF_{taker}", stage=Stage.NORMAL_SECOND_HALF_PRE)
    league.run(3.5)
    assert league.ball.length < 0.01
    league.command("NORMAL_START", stage=Stage.NORMAL_SECOND_HALF)
    lines = league.run(
        4 if taker == "BLUE" else 1,
        until=(lambda: league.game.phase is Phase.PLAY) if taker == "BLUE" else None,
        watch=lambda: sorted(league.ours.values(), key=lambda at: at.length),
    )
    others = [at for line in lines for at in line[taker == "BLUE" :]]
    assert all(at.x < 0 and at.length > 0.59 for at in others)
    league.run(1)
    assert (league.ball.length > 0.3) == (taker == "BLUE")
    assert league.fouls == []


@both_sides
@pytest.mark.parametrize("kind", ["DIRECT", "INDIRECT"])
def test_our_free_kick_is_taken_with_one_touch(kind, side):
    ball = (4.3, 2.8) if kind == "DIRECT" else (-2, -2.8)
    league = Controlled("modern", SQUAD, RIVALS, ball, side=side)
    league.command(f"{kind}_FREE_BLUE")
    league.run(6, until=lambda: league.game.phase is Phase.PLAY)
    league.run(1.5)
    assert league.ball.distance(Vec(*ball)) > 0.5
    assert league.fouls == []


@both_sides
def test_their_free_kick_is_left_alone_until_its_time_runs_out(side):
    league = Controlled("modern", SQUAD, RIVALS, (-1.2, -1), side=side)
    league.command("STOP")
    league.run(1)
    league.command("DIRECT_FREE_YELLOW")
    league.run(2)
    assert league.nearest > 0.59
    league.tell(current_action_time_remaining=-0.1)
    league.run(2, until=lambda: league.nearest < 0.15)
    assert league.fouls == []


@both_sides
@pytest.mark.parametrize("stage", [Stage.NORMAL_FIRST_HALF, Stage.PENALTY_SHOOTOUT])
def test_our_penalty_is_scored_legally_on_an_empty_goal(stage, side):
    ours = {5: (-3, 1)} if stage is Stage.PENALTY_SHOOTOUT else SQUAD
    league = Controlled("modern", ours, ball=(-1.5, 0), side=side)
    league.command("PREPARE_PENALTY_BLUE", stage=stage)
    league.run(4)
    assert league.ball.distance(Vec(-1.5, 0)) < 0.01
    league.command("NORMAL_START")
    seen = league.run(10, until=lambda: league.rulings, watch=lambda: (league.ball, league.ours))
    assert league.rulings[0][:2] == (Call.GOAL, BLUE)
    assert all(after.x > before.x - 0.002 for (before, _), (after, _) in pairwise(seen[:-2]))
    assert all(sum(at.x > ball.x - 1 for at in ours.values()) <= 1 for ball, ours in seen)
    assert league.fouls == []


@both_sides
@pytest.mark.parametrize("stage", [Stage.NORMAL_FIRST_HALF, Stage.PENALTY_SHOOTOUT])
def test_their_penalty_is_faced_from_the_line_and_saved(stage, side):
    ours = {2: SQUAD[2]} if stage is Stage.PENALTY_SHOOTOUT else SQUAD
    league = Controlled("modern", ours, ball=(1.5, 0), side=side)
    league.command("PREPARE_PENALTY_YELLOW", stage=stage)
    league.run(4)
    league.command("NORMAL_START")
    league.run(0.7)
    assert abs(league.ours[2].x + 4.5) < 0.09
    assert all(at.x > 2.59 for number, at in league.ours.items() if number != 2)
    shot = Ball(Vec(1.5, 0) * league.sign, Vec(-4.5, 0.3) * league.sign)
    league.match.simulator.place(Placement(shot))
    assert -4.5 < min(league.run(2, watch=lambda: league.ball.x)) < -3.5
    assert league.fouls == []


@both_sides
@pytest.mark.parametrize("then", ["DIRECT_FREE_BLUE", "FORCE_START"])
def test_our_placement(then, side):
    league = Controlled("modern", SQUAD, RIVALS, (0.5, 3.27), side=side)
    league.command(
        "BALL_PLACEMENT_BLUE", designated_position=SPOT, next_command=ControllerCommand[then]
    )
    judge = PlacementJudge(BLUE, SPOT, then != "FORCE_START", league.settings)
    placers, result = set(), None
    while result is None:
        league.step()
        placers |= {number for number, role in league.roles.items() if role == "Placer"}
        result = judge.watch(
            league.truth, league.match.simulator.period, overdue=league.game.clock > 30
        )
    assert result.succeeded
    assert result.error < 0.08
    assert placers == {5}


@both_sides
def test_their_placement(side):
    sign = 1 if side is Side.LEFT else -1
    ball = Vec(1.2, 0.8)
    in_the_way = {**SQUAD, 9: ball.between(SPOT * sign)}
    league = Controlled("modern", in_the_way, RIVALS, ball, side=side)
    league.command("BALL_PLACEMENT_YELLOW", designated_position=SPOT)
    league.run(4)
    assert all(distance_to_segment(at, ball, SPOT * sign) > 0.59 for at in league.ours.values())
    assert league.ball.distance(ball) < 0.01
    assert league.fouls == []


@both_sides
def test_a_change_of_keeper_and_then_of_sides(side):
    league = Controlled("modern", SQUAD, RIVALS, (0, 2), side=side)
    league.command("STOP", blue=TeamInfo(goalkeeper=9))
    league.run(4)
    assert [number for number, at in league.ours.items() if in_our_area(at)] == [9]
    league.sign *= -1
    league.command("PREPARE_KICKOFF_YELLOW", blue_team_on_positive_half=side is Side.LEFT)
    league.run(5.5)
    assert [number for number, at in league.ours.items() if in_our_area(at)] == [9]
    assert all(at.x < 0 for at in league.ours.values())


@both_sides
@pytest.mark.parametrize("strip", [0.3, 0])
def test_a_card_sends_a_robot_off_until_it_runs_out(side, strip):
    field = {"field": {"substitution_width": strip}}
    league = Controlled("modern", SQUAD, RIVALS, (0, 2), side=side, overrides=field)
    league.command("STOP", blue=TeamInfo(goalkeeper=14, yellow_cards=1, max_allowed_bots=3))
    league.run(4.5)
    assert set(league.roles) == {2, 5, 14}
    x, y = league.ours[9]
    assert x < -4.59 if strip else (abs(y) > 3.09 and abs(x) < 1)
    league.tell(blue=TeamInfo(goalkeeper=14, max_allowed_bots=6))
    assert all(league.roles[number] for number in SQUAD)


def test_a_robot_that_is_called_off_leaves_and_can_be_called_back():
    league = Controlled("modern", SQUAD, RIVALS, (0, 2))
    league.command("FORCE_START")
    league.match.call(Event(Call.SUBSTITUTE, BLUE, robot=9))
    league.run(5, until=lambda: league.ours[9].x < -4.59)
    league.match.call(Event(Call.SUBSTITUTE, BLUE, robot=9))
    league.run(3, until=lambda: league.ours[9].x > -4)
    assert league.fouls == []


@pytest.mark.parametrize("taker", ["BLUE", "YELLOW"])
def test_in_a_shoot_out_only_the_taker_and_their_keeper_move(taker):
    sign = -1 if taker == "BLUE" else 1
    ours = {**SQUAD, 5: (-1.8, 0)}
    league = Controlled("modern", ours, ball=(1.5 * sign, 0))
    league.command(f"PREPARE_PENALTY_{taker}", stage=Stage.PENALTY_SHOOTOUT)
    league.run(5)
    league.command("NORMAL_START")
    before = league.ours
    if taker == "YELLOW":
        league.match.simulator.place(Placement(Ball(Vec(1.5, 0), Vec(-4, 0.3))))
    league.run(2)
    moved = {number for number, at in league.ours.items() if at.distance(before[number]) > 0.02}
    assert moved == ({5} if taker == "BLUE" else {2})


@pytest.mark.parametrize("gone", [2, 9])
def test_play_goes_on_while_the_keeper_or_the_taker_is_away(gone):
    league = Controlled("modern", SQUAD, RIVALS, (-0.5, -1))
    league.command("DIRECT_FREE_BLUE")
    league.match.simulator.remove(BLUE, gone)
    league.run(6, until=lambda: league.game.phase is Phase.PLAY)
    assert not league.roles.get(gone)
    league.match.simulator.place(Placement(robots=(Robot(BLUE, gone, Vec(-1, -3)),)))
    league.run(1, until=lambda: league.roles.get(gone))
    assert league.fouls == []


@pytest.mark.parametrize("count", range(1, 12))
def test_any_number_of_robots_with_any_ids_has_orders_for_every_command(count):
    ids = [(7 * index + count) % 16 for index in range(count)]
    ours = {number: (-0.4 * index - 1, index % 3 - 1) for index, number in enumerate(ids)}
    side = list(Side)[count % 2]
    league = Controlled("modern", ours, RIVALS, side=side, config="division-a")
    for command in ControllerCommand:
        league.command(command.name, designated_position=SPOT)
        league.run(0.05)
        assert set(league.roles) == set(ids)
        assert all(league.roles.values()) != league.game.halted, command
