"""The promises of docs/safety.md, with their times, on a simulated field."""

import pytest

from coach.commands import STOP
from coach.match.supervisor import VISION_LOST
from tests.coach.match.field import BLUE, Field

STOP_WITHIN = 0.25


@pytest.fixture
def field():
    field = Field()
    assert field.run(1) == set()
    assert field.play() == {0, 1}
    return field


@pytest.mark.parametrize(("gap", "resumed"), [(0.7, {0, 1}), (1.1, set())])
def test_silent_cameras_stop_all_and_only_a_short_gap_resumes_by_itself(field, gap, resumed):
    field.hall.spoil = lambda frames: []
    field.run(STOP_WITHIN)
    assert field.run(gap - STOP_WITHIN) == set()
    assert VISION_LOST in field.why(0)
    field.hide()
    assert field.run(1) == resumed
    assert field.play() == {0, 1}


def test_a_robot_that_was_picked_up_waits_for_the_referee(field):
    field.hide(1)
    field.run(STOP_WITHIN)
    assert field.run(2) == {0}
    field.hide()
    assert field.run(5) == {0}
    assert "was out of sight" in field.why(1)
    assert field.play() == {0, 1}


def test_a_fault_halts_and_play_is_refused_while_it_lasts(field):
    field.hall.faults = ("the radio is unplugged",)
    assert field.run(1) == field.play() == set()
    assert field.why(0) == "halted: the radio is unplugged"
    field.hall.faults = ()
    assert field.run(1) == set()
    assert field.play() == {0, 1}


def test_a_hung_tick_stops_all_until_the_referee_calls(field):
    field.hall.hang(STOP_WITHIN)
    assert set(field.hall.sent[BLUE].values()) == {STOP}
    assert field.run(1) == set()
    assert "stalled" in field.why(0)
    assert field.play() == {0, 1}


def test_a_strategy_that_raises_halts_and_may_be_tried_again(field):
    strategy = field.match.tick.coaches[BLUE].strategy
    strategy.broken = True
    assert field.run(1) == set()
    assert any("as ordered" in notice for notice in field.match.snapshot().notices)
    strategy.broken = False
    assert field.run(1) == set()
    assert field.play() == {0, 1}


def test_a_dead_robot_is_cut_off_and_a_spare_stands_in_until_it_is_tried_again():
    field = Field(blue={"ids": [0], "spares": [1]})
    field.simulator.set_dead(BLUE, 0)
    assert field.play() == {0}
    field.run(2)
    assert field.run(1) == {1}
    assert "does not move" in field.why(0)
    field.match.call("halt")
    field.simulator.set_dead(BLUE, 0, False)
    field.run(1)
    assert field.play() == {0}
