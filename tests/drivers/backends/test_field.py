"""A real field's back end, with vision on a socket and a pseudo-terminal for the radio."""

import os
import socket
from contextlib import ExitStack
from threading import Event, Thread

import pytest

from coach.model.detections import Geometry
from coach.safety.geometry import disagreement, unused_end_margin
from drivers.backends.field import FieldBackend
from drivers.match.options import MatchOptions
from drivers.settings_file import load_settings
from drivers.simulator import Simulator
from drivers.vision.codec import encode
from tests.drivers.wire import eventually
from tests.tools.match.rig import free_port

DIVISION_B = load_settings("division-b")


def announced(**sizes):
    return Geometry(DIVISION_B.field.model_dump() | sizes, {})


class Hall:
    def __init__(self, stack, geometry):
        self.geometry, port, closed = geometry, free_port(), Event()
        terminals = os.openpty()
        for terminal in terminals:
            stack.callback(os.close, terminal)
        cameras = Thread(target=self._film, args=(port, closed))
        cameras.start()
        stack.callback(cameras.join)
        stack.callback(closed.set)
        options = MatchOptions(serial=os.ttyname(terminals[1]), vision=f"127.0.0.1:{port}")
        self.backend = FieldBackend(options, DIVISION_B, stack)

    def _film(self, port, closed):
        simulator = Simulator(DIVISION_B, 0)
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            while not closed.wait(simulator.period):
                simulator.step()
                for frame in simulator.frames():
                    sender.sendto(encode(frame, self.geometry), ("127.0.0.1", port))


def test_the_end_walls_are_where_vision_says_at_the_start_and_halt_us_if_they_come_nearer():
    with ExitStack() as stack:
        hall = Hall(stack, announced(end_margin=0.6))
        assert hall.backend.settings.field.wall_x == pytest.approx(5.1)
        assert "differs" not in "".join(hall.backend.observe().faults)
        hall.geometry = announced(end_margin=0.3)
        eventually(lambda: "end_margin 0.3 m, not 0.6" in "".join(hall.backend.observe().faults))


def test_no_wall_moves_out_after_the_start():
    with ExitStack() as stack:
        hall = Hall(stack, announced(end_margin=0.3))
        hall.geometry = announced(end_margin=0.6)
        eventually(lambda: "set field.end_margin = 0.6" in "".join(hall.backend.observe().notices))
        assert hall.backend.settings.field.wall_x == pytest.approx(4.8)


@pytest.mark.parametrize(
    ("stated", "sizes"),
    [
        ({"end_margin": 0.3}, {"end_margin": 0.6}),
        ({}, {"end_margin": 0.9}),
        ({}, {"end_margin": 0.6, "length": 12}),
        ({"margin": 0}, {"end_margin": 0.6}),
    ],
)
def test_more_room_is_not_taken_against_the_settings_or_the_rule_book(stated, sizes):
    field = DIVISION_B.overridden({"field": stated}).field
    assert unused_end_margin(field, announced(**sizes)) is None


def test_less_room_behind_the_goals_is_another_field():
    assert "end_margin 0.1 m, not 0.3" in disagreement(DIVISION_B.field, announced(end_margin=0.1))
