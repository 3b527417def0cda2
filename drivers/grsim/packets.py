"""Commands and teleports in the two protocols that grSim speaks."""

from math import atan2, degrees, hypot

from google.protobuf.message import DecodeError

from coach.commands import Commands
from coach.model.scene import Placement
from coach.teams import Team
from drivers.generated import grsim_pb2, simulation_pb2

DRIBBLER_RPM = 10_000  # grSim knows only on and off
_HIGHEST_ID = 15


def robot_control(commands: Commands) -> bytes:
    control = simulation_pb2.RobotControl()
    for number, command in commands.items():
        # An omitted field would keep its last value, so the dribbler is always given.
        entry = control.robot_commands.add(
            id=number, dribbler_speed=DRIBBLER_RPM if command.dribble else 0
        )
        velocity = entry.move_command.local_velocity
        velocity.forward, velocity.left, velocity.angular = command.speeds
        if command.kick > 0:
            entry.kick_speed = hypot(command.kick, command.chip)
            entry.kick_angle = degrees(atan2(command.chip, command.kick))
    return control.SerializeToString()


def ball_contacts(datagram: bytes) -> dict[int, bool]:
    """Each robot's ball sensor by id, from the answer to `robot_control`."""
    try:
        feedback = simulation_pb2.RobotControlResponse.FromString(datagram).feedback
    except DecodeError:
        return {}
    return {
        robot.id: robot.dribbler_ball_contact
        for robot in feedback
        if robot.id <= _HIGHEST_ID and robot.HasField("dribbler_ball_contact")
    }


def teleport(placement: Placement) -> bytes:
    command = simulation_pb2.SimulatorCommand()
    if ball := placement.ball:
        moved = command.control.teleport_ball
        moved.x, moved.y, moved.z = *ball.position, ball.height
        moved.vx, moved.vy, moved.vz = *ball.velocity, ball.climb
    for robot in placement.robots:
        entry = command.control.teleport_robot.add(
            orientation=robot.heading, v_angular=robot.spin, present=True
        )
        entry.id.id = robot.id
        entry.id.team = simulation_pb2.BLUE if robot.team is Team.BLUE else simulation_pb2.YELLOW
        entry.x, entry.y = robot.position
        entry.v_x, entry.v_y = robot.velocity
    return command.SerializeToString()


def grsim_commands(team: Team, commands: Commands) -> bytes:
    packet = grsim_pb2.Packet()
    packet.commands.timestamp = 0
    packet.commands.isteamyellow = team is Team.YELLOW
    for number, command in commands.items():
        packet.commands.robot_commands.add(
            id=number,
            kickspeedx=command.kick,
            kickspeedz=command.chip if command.kick > 0 else 0,
            veltangent=command.forward,
            velnormal=command.left,
            velangular=command.turn,
            spinner=command.dribble,
            wheelsspeed=False,
        )
    return packet.SerializeToString()


def grsim_replacement(placement: Placement) -> bytes:
    packet = grsim_pb2.Packet()
    if ball := placement.ball:
        moved = packet.replacement.ball
        moved.x, moved.y, moved.vx, moved.vy = *ball.position, *ball.velocity
    for robot in placement.robots:
        packet.replacement.robots.add(
            x=robot.position.x,
            y=robot.position.y,
            dir=degrees(robot.heading),
            id=robot.id,
            yellowteam=robot.team is Team.YELLOW,
        )
    return packet.SerializeToString()
