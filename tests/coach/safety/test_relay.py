from copy import deepcopy
from math import inf, nan

import pytest

from coach.commands import STOP, Command
from coach.safety.relay import STALLED, TICK, Orders, Relay
from coach.teams import Team

BLUE = Team.BLUE
STILL, MOVING = {BLUE: {0: STOP, 1: STOP}}, {BLUE: {0: Command(0.5), 1: STOP}}


def drive(time, halted=False):
    return [Orders({BLUE: {0: Command(0.5)}}, time, halted)]


@pytest.fixture
def relay(settings):
    return Relay(settings, [BLUE], latching=True)


def test_old_and_halted_orders_become_zeros(relay):
    assert relay.step(1.0, drive(0.7)) == STILL
    assert relay.step(1.1, drive(1.1, halted=True)) == STILL
    assert relay.step(1.2, drive(1.2)) == MOVING


def test_limits_are_checked_again(relay):
    wild = {0: Command(1.8, 0, -50, 10), 1: Command(nan, inf), 9: Command(0.3)}
    sent = relay.step(0.0, [Orders({BLUE: wild, Team.YELLOW: wild}, 0.0, False)])
    assert sent == {BLUE: {0: Command(0.9, 0, -6, 5), 1: STOP}}


def test_each_robot_is_held_to_its_own_limits(settings):
    mixed = settings.overridden({"robots": {"per_robot": {1: {"max_speed": 0.25}}}})
    sent = Relay(mixed, [BLUE], True).checked({BLUE: dict.fromkeys((0, 1), Command(0.5))})
    assert sent == {BLUE: {0: Command(0.5), 1: Command(0.25)}}


def test_zeros_begin_at_the_time_out_and_are_repeated(relay):
    relay.step(1.0, drive(1.0))
    assert relay.step(1.19) is None
    for count in range(5):
        assert relay.due == pytest.approx(1.2 + count * TICK)
        assert relay.step(relay.due) == STILL


@pytest.mark.parametrize("woke_meanwhile", [True, False])
def test_after_a_stall_only_a_halt_unlocks_the_robots(relay, woke_meanwhile):
    relay.step(0.0, drive(0.0))
    if woke_meanwhile:
        relay.step(relay.due)
    assert relay.step(0.3, drive(0.3)) == STILL
    assert deepcopy(relay).faults == (STALLED,)
    relay.step(0.32, drive(0.32, halted=True))
    assert (relay.step(0.34, drive(0.34)), relay.faults) == (MOVING, ())


def test_without_latching_play_goes_on_after_a_stall(settings):
    relay = Relay(settings, [BLUE], latching=False)
    relay.step(0.0, drive(0.0))
    assert (relay.step(0.3), relay.step(0.4, drive(0.4))) == (STILL, MOVING)
