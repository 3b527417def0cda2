"""The promises of docs/safety.md, with their times, on a simulated field."""

import pytest

from coach.commands import STOP
from coach.errors import InputError
from coach.referee.controller import ControllerCommand as Order
from coach.referee.controller import ControllerMessage, Follower, Stage
from coach.referee.controller.publisher import SOURCE_PREFIX
from coach.safety.vision import VISION_LOST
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


@pytest.mark.parametrize("error", [ValueError, InputError])
def test_a_strategy_that_raises_halts_and_may_be_tried_again(field, error):
    strategy = field.match.tick.coaches[BLUE].strategy
    strategy.broken = error
    assert field.run(1) == set()
    assert any("as ordered" in notice for notice in field.match.snapshot().notices)
    strategy.broken = None
    assert field.run(1) == set()
    assert field.play() == {0, 1}


def test_a_dead_robot_is_cut_off_and_a_spare_stands_in_until_it_is_tried_again():
    field = Field(blue={"ids": [0], "spares": [1]})
    field.simulator.set_dead(BLUE, 0)
    assert field.play(0.7) == {0}
    field.run(1)
    assert field.run(1) == {1}
    assert "does not move" in field.why(0)
    field.match.call("halt")
    field.simulator.set_dead(BLUE, 0, False)
    field.run(1)
    assert field.play() == {0}


class Controller:
    """The league's, or with a `source` another coach's."""

    def __init__(self, settings, source="league"):
        self.field, self.source = Field(referee=Follower(settings, real=True)), source
        self.order, self.counter = Order.HALT, 0
        self.run(0.1)

    def call(self, order):
        self.order, self.counter = order, self.counter + 1

    def run(self, seconds):
        def announce():
            now, stage = self.field.simulator.time, Stage.NORMAL_FIRST_HALF
            message = ControllerMessage(stage, self.order, self.counter, now)
            self.field.match.tick.supervisor.hear(
                message._replace(source_identifier=self.source), now
            )

        return self.field.run(seconds, announce)


@pytest.mark.parametrize("gap", [0.3, 0.9])
def test_a_robot_that_is_missed_gets_zeros_and_plays_on_if_found_where_it_should_be(field, gap):
    field.hide(1)
    field.run(STOP_WITHIN)
    assert field.run(gap - STOP_WITHIN) == {0}
    field.hide()
    field.run(0.2)
    assert field.run(2) == {0, 1}


def test_a_robot_that_is_found_elsewhere_waits_for_the_referee(field):
    field.hide(1)
    field.run(0.5)
    field.put(1, -0.8, -0.6)
    field.run(0.1)
    field.hide()
    assert field.run(3) == {0}


def test_under_the_league_a_robot_that_is_put_down_joins_once_it_has_stood_still(settings):
    league = Controller(settings)
    league.run(2)
    league.call(Order.FORCE_START)
    league.field.hide(1)
    league.run(1.5)
    league.field.hide()
    for step in range(3):  # a hand sets it straight, and a new command does not hurry that
        league.field.put(1, 0.05 * step, -0.5)
        league.call((Order.STOP, Order.FORCE_START)[step % 2])
        assert league.run(1.9) == {0}
    assert league.run(0.5) == {0, 1}


def test_under_another_coach_it_does_not(settings):
    other = Controller(settings, SOURCE_PREFIX + "laptop")
    other.call(Order.FORCE_START)
    other.field.hide(1)
    other.run(1.5)
    other.field.hide()
    assert other.run(5) == {0}


def test_under_the_league_a_robot_that_was_cut_off_waits_for_a_command(settings):
    league = Controller(settings)
    league.run(2)
    league.field.simulator.set_dead(BLUE, 1)
    league.call(Order.FORCE_START)
    league.run(2)
    league.field.simulator.set_dead(BLUE, 1, False)
    assert league.run(5) == {0}
    league.call(Order.STOP)
    assert league.run(1) == {0, 1}
