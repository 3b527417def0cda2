"""The server through real sockets and pseudo-terminals, ticked by the test."""

import select
import socket
import sys
from contextlib import ExitStack, closing
from math import nan, pi

import pytest
import serial
from hypothesis import given
from hypothesis import strategies as st

from coach.commands import STOP, Command
from coach.errors import CoachError
from coach.model.scene import Placement
from drivers.generated import grsim_pb2, simulation_pb2
from drivers.grsim import packets
from drivers.radio.codecs import load_codec
from drivers.simulator.serving.server import Ports, SimulatorServer
from drivers.udp import Listener
from drivers.vision.codec import decode
from tests.drivers.simulator.pitch import BLUE, PERFECT, YELLOW, ball, blue, yellow

AT_THE_KICKER = Placement(ball(-0.897, 0), (blue(-1, 0),))
needs_terminals = pytest.mark.skipif(sys.platform == "win32", reason="needs pseudo-terminals")


class Rig:
    def __init__(self, stack, changes=None, **options):
        self.settings = PERFECT.overridden(changes or {})
        self.vision = stack.enter_context(closing(Listener("127.0.0.1:0")))
        self.client = stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        self.client.settimeout(20)
        self.server = SimulatorServer(self.settings, f"127.0.0.1:{self.vision.port}", **options)
        stack.callback(self.server.close)
        self.ports, self.simulator = self.server.ports, self.server.simulator

    def tell(self, port, datagram):
        self.client.sendto(datagram, ("127.0.0.1", port))

    def ask(self, port, datagram):
        self.tell(port, datagram)
        while not select.select([self.client], [], [], 0)[0]:
            self.server.tick()
            assert self.simulator.time < 600, "no reply"
        return self.client.recv(65536)

    def tick(self, steps, port=None, datagram=b""):
        for _ in range(steps):
            if port:
                self.tell(port, datagram)
            self.server.tick()
        return self.simulator.truth()

    def robot(self, name):
        return next((r for r in self.simulator.truth().robots if r.name == name), None)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def rig(stack):
    return Rig(stack)


def test_vision_carries_frames_and_geometry(rig):
    rig.tick(35)
    decoded = [decode(datagram, 0) for datagram, _ in rig.vision.receive()]
    assert [(frame.number, frame.camera) for frame, _ in decoded[:3]] == [(0, 0), (0, 1), (1, 0)]
    assert len(decoded[0][0].robots) == 2
    first, second = [geometry for _, geometry in decoded if geometry]
    assert first == second
    assert (first.field["length"], first.field["area_width"]) == (2.7, 0.7)
    assert first.cameras == rig.simulator.geometry().cameras


@pytest.mark.parametrize("league", [True, False])
def test_both_protocols_teleport_drive_and_chip(rig, league):
    placement = Placement(ball(0.7, 0.8), (yellow(1, 0.8, pi),))
    commands = {0: Command(0.5, kick=1, chip=2)}
    if league:
        rig.tick(1, rig.ports.control, packets.teleport(placement))
        order = rig.ports.yellow, packets.robot_control(commands)
    else:
        rig.tick(1, rig.ports.grsim, packets.grsim_replacement(placement))
        order = rig.ports.grsim, packets.grsim_commands(YELLOW, commands)
    scene = rig.tick(40, *order)
    assert rig.robot("yellow0").velocity == pytest.approx((-0.5, 0), abs=0.01)
    assert scene.ball.height > 0.1
    assert rig.robot("blue0").velocity == (0, 0)


def test_the_reply_reports_ball_contact_of_the_robots_that_exist(rig):
    rig.simulator.place(AT_THE_KICKER)
    reply = rig.ask(rig.ports.blue, packets.robot_control({0: STOP, 1: STOP, 7: STOP}))
    feedback = simulation_pb2.RobotControlResponse.FromString(reply).feedback
    assert [(f.id, f.dribbler_ball_contact) for f in feedback] == [(0, True), (1, False)]


def test_field_frame_and_wheel_speeds(rig):
    rig.simulator.place(Placement(robots=(blue(-1, 0, pi / 2),)))
    control = simulation_pb2.RobotControl()
    velocity = control.robot_commands.add(id=0).move_command.global_velocity
    velocity.x, velocity.y, velocity.angular = 0.4, 0, 0
    wheels = control.robot_commands.add(id=1).move_command.wheel_velocity
    wheels.front_right = wheels.back_right = wheels.back_left = wheels.front_left = 10
    rig.tick(30, rig.ports.blue, control.SerializeToString())
    assert rig.robot("blue0").velocity == pytest.approx((0.4, 0), abs=0.02)
    assert rig.robot("blue1").spin == pytest.approx(3, abs=0.1)


def test_what_a_packet_omits_carries_on_but_is_not_revived_after_silence(rig):
    other = packets.robot_control({1: STOP})
    rig.tick(1, rig.ports.blue, packets.robot_control({0: Command(turn=2)}))
    rig.tick(90, rig.ports.blue, other)
    assert rig.robot("blue0").spin == pytest.approx(2, abs=0.1)
    rig.tick(60)
    rig.tick(20, rig.ports.blue, other)
    assert rig.robot("blue0").spin == 0


def test_a_kick_is_tried_once_even_if_another_packet_follows_at_once(rig):
    kick = packets.robot_control({0: Command(kick=2)})
    rig.tick(1, rig.ports.blue, kick)
    rig.simulator.place(Placement(ball(*rig.robot("blue0").position + ball(0.103, 0).position)))
    assert rig.tick(5).ball.velocity.x == 0
    rig.tell(rig.ports.blue, kick)
    assert rig.tick(2, rig.ports.blue, packets.robot_control({0: STOP})).ball.velocity.x > 1


def test_status_reports_changes_only(stack):
    status = stack.enter_context(closing(Listener("127.0.0.1:0")))
    rig = Rig(stack, status_port=status.port)
    rig.simulator.place(AT_THE_KICKER)
    rig.tick(3, rig.ports.grsim, packets.grsim_commands(BLUE, {0: STOP}))
    rig.tick(20, rig.ports.grsim, packets.grsim_commands(BLUE, {0: Command(kick=3)}))
    reports = [grsim_pb2.RobotsStatus.FromString(d).robots_status[0] for d, _ in status.receive()]
    flags = [(report.infrared, report.flat_kick, report.chip_kick) for report in reports]
    assert flags == [(True, False, False), (False, True, False), (False, False, False)]


def test_teleports_keep_what_they_omit_and_can_take_a_robot_off(rig):
    rig.simulator.place(Placement(ball(0, 0.8, 1)))
    command = simulation_pb2.SimulatorCommand()
    command.control.teleport_ball.x = -1
    entry = command.control.teleport_robot.add(present=False)
    entry.id.id, entry.id.team = 1, simulation_pb2.YELLOW
    assert rig.ask(rig.ports.control, command.SerializeToString()) == b""
    moved = rig.simulator.truth().ball
    assert moved.position == pytest.approx((-1, 0.8), abs=0.05)
    assert moved.velocity.x > 0.5
    assert rig.robot("yellow1") is None


def test_impossible_requests_get_errors(rig):
    reply = rig.ask(rig.ports.blue, packets.robot_control({0: Command(nan)}))
    assert simulation_pb2.RobotControlResponse.FromString(reply).errors[0].code == "INVALID_COMMAND"
    command = simulation_pb2.SimulatorCommand(config=b"")
    command.control.teleport_ball.x = nan
    reply = rig.ask(rig.ports.control, command.SerializeToString())
    codes = [error.code for error in simulation_pb2.SimulatorResponse.FromString(reply).errors]
    assert codes == ["UNSUPPORTED_CONFIG", "INVALID_TELEPORT"]


def test_no_damaged_packet_stops_the_server(rig):
    commands = {0: Command(0.5, 0.1, 1, 2, 1, True)}
    samples = [
        packets.robot_control(commands),
        packets.grsim_commands(BLUE, commands),
        packets.teleport(AT_THE_KICKER),
        packets.grsim_replacement(AT_THE_KICKER),
    ]

    @given(st.integers(0, 60), st.binary(min_size=1, max_size=8))
    def survives(at, damage):
        for sample in samples:
            for port in rig.ports:
                rig.tell(port, sample[:at] + damage + sample[at + len(damage) :])
        _, seen, robots = rig.tick(1)
        assert all(rig.settings.field.contains(thing.position, 0.4) for thing in (seen, *robots))

    survives()


def test_a_busy_port_is_named(rig):
    with pytest.raises(CoachError, match=f"{rig.ports.blue}: another program"):
        SimulatorServer(PERFECT, f"127.0.0.1:{rig.vision.port}", Ports(yellow=rig.ports.blue))


@pytest.mark.parametrize(
    ("gone", "back"), [(ball(1.45, 0.05), (0, 0)), (ball(0.5, 1.2), (0.5, 0.8))]
)
def test_a_ball_outside_the_field_is_fetched(stack, gone, back):
    rig = Rig(stack, fetch_ball=True)
    rig.tick(1)
    rig.simulator.place(Placement(gone))
    assert rig.tick(100).ball == gone
    assert rig.tick(30).ball.position == back


def test_a_goal_that_bounces_back_out_is_fetched_too(stack):
    rig = Rig(stack, fetch_ball=True)
    rig.tick(1)
    rig.simulator.place(Placement(ball(1.45, 0.05, -0.6)))
    assert 1.0 < rig.tick(100).ball.position.x < 1.35
    assert rig.tick(30).ball.position == (0, 0)


def open_radio(stack, team, changes):
    rig = Rig(stack, changes, serial=True)
    port = stack.enter_context(serial.Serial(rig.server.terminals[team].path, timeout=20))
    return rig, port, load_codec(rig.settings.team(team).radio)


def tick_until(rig, condition):
    """A pseudo-terminal hands bytes over a moment after they are written."""
    while not condition():
        select.select([], [], [], 0.001)
        rig.tick(1)
        assert rig.simulator.time < 100


@needs_terminals
@pytest.mark.parametrize("name", ["packet", "ascii"])
def test_a_terminal_drives_its_own_team(stack, name):
    rig, port, codec = open_radio(stack, YELLOW, {"radio": {"codec": name}})
    port.write(b"noise\0" + codec.encode(codec.default_id(YELLOW, 1), Command(0.5)))
    tick_until(rig, lambda: rig.robot("yellow1").velocity.x < -0.49)
    assert [r.name for r in rig.simulator.truth().robots if r.velocity.length] == ["yellow1"]


@needs_terminals
def test_live_robots_of_both_teams_reply_on_a_shared_radio(stack):
    rig, port, codec = open_radio(stack, BLUE, {"simulator": {"dead": ["blue1"]}})
    rig.simulator.place(AT_THE_KICKER)
    port.write(b"".join(codec.encode(radio_id, STOP) for radio_id in (1, 9, 0, 16)))
    replies = []

    def both_replied():
        replies.extend(codec.decode_replies(port.read(port.in_waiting)))
        return len(replies) >= 2

    tick_until(rig, both_replied)
    assert [reply[:4] for reply in replies] == [(0, 16.0, True, 1.0), (16, 16.0, False, 1.0)]


@needs_terminals
def test_a_terminal_drains_no_faster_than_its_baud_rate(stack):
    rig, port, codec = open_radio(stack, BLUE, {"radio": {"codec": "ascii", "baud": 9600}})
    rig.tick(60)  # an idle wire saves nothing up
    port.write(b" " * 940 + codec.encode(0, Command(0.5)))
    tick_until(rig, lambda: rig.robot("blue0").velocity.x > 0)
    assert rig.simulator.time >= 2
