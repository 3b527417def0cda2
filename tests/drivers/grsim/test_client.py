from contextlib import ExitStack, closing
from math import pi

import pytest

from coach.commands import STOP, Command
from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement, Robot
from coach.settings.network import NetworkSettings
from coach.teams import Team
from drivers.generated import grsim_pb2, simulation_pb2
from drivers.grsim.client import GrSimClient
from drivers.udp import Listener
from tests.drivers.wire import eventually, heard

CHIP = Command(1.0, -0.5, 2.0, kick=3.0, chip=4.0, dribble=True)
PLACEMENT = Placement(Ball(Vec(0.5, 0.25)), (Robot(Team.YELLOW, 4, Vec(-1.0, 0.5), pi / 2),))


@pytest.fixture
def ports():
    with ExitStack() as stack:
        names = ("control_port", "blue_port", "yellow_port", "grsim_port")
        yield {name: stack.enter_context(closing(Listener("127.0.0.1:0"))) for name in names}


def client_of(ports, protocol):
    numbers = {name: listener.port for name, listener in ports.items()}
    return closing(GrSimClient("127.0.0.1", NetworkSettings(grsim_protocol=protocol, **numbers)))


def parsed(listener, message):
    return message.FromString(heard(listener)[0])


@pytest.mark.parametrize("team", Team)
def test_commands_go_to_the_teams_port(ports, team):
    with client_of(ports, "simulation") as client:
        client.send(team, {2: CHIP, 5: STOP})
    chip, stop = parsed(ports[f"{team}_port"], simulation_pb2.RobotControl).robot_commands
    velocity = chip.move_command.local_velocity
    assert (chip.id, velocity.forward, velocity.left, velocity.angular) == (2, 1.0, -0.5, 2.0)
    assert (chip.kick_speed, chip.kick_angle) == pytest.approx((5.0, 53.13), abs=0.01)
    assert chip.dribbler_speed > 0
    assert stop.HasField("dribbler_speed")
    assert stop.move_command.HasField("local_velocity")
    assert stop.dribbler_speed == stop.kick_speed == 0


def test_ball_sensors_come_from_the_simulators_answers_alone(ports):
    answer = simulation_pb2.RobotControlResponse()
    answer.feedback.add(id=2, dribbler_ball_contact=True)
    answer.feedback.add(id=3)
    with client_of(ports, "simulation") as client:
        client.send(Team.YELLOW, {2: STOP})
        simulator = ports["yellow_port"].socket
        simulator.settimeout(10)
        _, coach = simulator.recvfrom(1000)
        ports["control_port"].socket.sendto(answer.SerializeToString(), coach)
        for datagram in (b"\xff\xff", answer.SerializeToString()):
            simulator.sendto(datagram, coach)
        assert eventually(lambda: list(client.ball_sensors())) == [(Team.YELLOW, 2, True)]


def test_a_teleport_also_stops_the_ball(ports):
    with client_of(ports, "simulation") as client:
        client.place(PLACEMENT)
    control = parsed(ports["control_port"], simulation_pb2.SimulatorCommand).control
    ball, (robot,) = control.teleport_ball, control.teleport_robot
    assert (ball.x, ball.y, ball.HasField("vx"), ball.vx) == (0.5, 0.25, True, 0)
    assert (robot.id.id, robot.id.team, robot.x, robot.present) == (4, 1, -1.0, True)
    assert robot.orientation == pytest.approx(pi / 2)


def test_grsims_own_protocol(ports):
    with client_of(ports, "grsim") as client:
        client.send(Team.YELLOW, {2: CHIP})
        commands = parsed(ports["grsim_port"], grsim_pb2.Packet).commands
        client.place(PLACEMENT)
        replacement = parsed(ports["grsim_port"], grsim_pb2.Packet).replacement
    (chip,) = commands.robot_commands
    assert commands.isteamyellow
    assert (chip.veltangent, chip.velnormal, chip.kickspeedx, chip.kickspeedz) == (1, -0.5, 3, 4)
    assert (replacement.robots[0].dir, replacement.ball.y) == (90, 0.25)


def test_it_carries_on_when_nobody_listens(ports):
    with client_of(ports, "simulation") as client:
        ports["blue_port"].close()
        for _ in range(500):
            client.send(Team.BLUE, {0: CHIP})
        client.send(Team.YELLOW, {1: STOP})
    assert parsed(ports["yellow_port"], simulation_pb2.RobotControl).robot_commands[0].id == 1
