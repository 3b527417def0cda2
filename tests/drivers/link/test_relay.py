import socket
from math import inf, nan
from threading import Thread
from time import perf_counter, sleep

import pytest

from coach.commands import STOP, Command
from coach.teams import Team
from drivers.channel import Channel
from drivers.link.messages import Orders
from drivers.link.process import STALLED, Relay
from drivers.link.radio import RadioTransmitter
from drivers.radio.roster import roster
from tests.tools.match.rig import Radio, wait_for

BLUE = Team.BLUE


@pytest.fixture
def linked(tmp_path, settings):
    """A radio, and a function that sends orders to the relay in front of it."""
    radio = Radio(tmp_path / "radio", settings.blue.radio)
    transmitter = RadioTransmitter(str(radio.path), roster(settings, [BLUE]), settings)
    ours, theirs = map(Channel, socket.socketpair())
    relay = Thread(target=Relay([transmitter], settings, [BLUE], latching=True).run, args=[theirs])
    relay.start()

    def order(commands, halted=False, age=0.0):
        ours.send(Orders({BLUE: commands}, perf_counter() - age, halted))

    yield radio, order, ours
    ours.close()
    relay.join()
    theirs.close()
    radio.close()


def test_a_faulty_control_process_gets_nothing_unsafe_onto_the_wire(linked):
    radio, order, _ = linked
    order({0: Command(0.1)}, age=1.0)
    order({0: Command(0.2)}, halted=True)

    def insist():
        order({}, halted=True)
        order({0: Command(50, 0, -50, 50), 1: Command(nan, inf), 9: Command(0.3)})

    wait_for(lambda: any(heard.command != STOP for heard in radio.heard), insist)
    radio.check_still(ids=[1], frames=2)
    moves = {(heard.radio_id, heard.command) for heard in radio.heard if heard.command != STOP}
    assert moves == {(0, Command(0.9, 0, -6, 5))}


def test_after_a_stall_only_a_halt_unlocks_the_robots(linked):
    radio, order, channel = linked
    wait_for(lambda: radio.heard)  # an order that waited for the port to open would be stale

    def order_and_stall():
        order({})
        sleep(0.3)

    wait_for(lambda: any(STALLED in r.faults for r in channel.receive()), order_and_stall)
    order({0: Command(0.5)})
    radio.check_still()
    assert {heard.command for heard in radio.heard} == {STOP}
    wait_for(radio.moving, lambda: (order({}, halted=True), order({0: Command(0.5)})))
