"""The server's side of the league's simulation protocol (ports 10300 to 10302)."""

from math import cos, isfinite, radians, sin

from coach.commands import Command
from coach.errors import InputError
from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball, Placement, Robot
from coach.teams import Team
from drivers.generated import simulation_pb2 as wire
from drivers.simulator.serving.remote import Remote, given


def control_robots(remote: Remote, team: Team, datagram: bytes) -> bytes:
    """Obey a RobotControl message, and answer with ball contacts."""
    response, robots = wire.RobotControlResponse(), remote.robots(team)
    for entry in wire.RobotControl.FromString(datagram).robot_commands:
        if robot := robots.get(entry.id):
            try:
                remote.command(team, robot.id, _command(remote, robot, entry))
            except InputError as error:
                response.errors.add(code="INVALID_COMMAND", message=str(error))
            response.feedback.add(id=robot.id, dribbler_ball_contact=robot.has_ball)
    return response.SerializeToString()


def control_simulator(remote: Remote, datagram: bytes) -> bytes:
    """Obey a SimulatorCommand message, and answer with whatever could not be done."""
    command, response = wire.SimulatorCommand.FromString(datagram), wire.SimulatorResponse()
    if command.HasField("config"):
        response.errors.add(code="UNSUPPORTED_CONFIG", message="use `coach sim --config`")
    try:
        if command.control.HasField("teleport_ball"):
            _teleport_ball(remote, command.control.teleport_ball)
        for entry in command.control.teleport_robot:
            _teleport_robot(remote, entry)
    except InputError as error:
        response.errors.add(code="INVALID_TELEPORT", message=str(error))
    return response.SerializeToString()


def _command(remote: Remote, robot: Robot, entry: wire.RobotCommand) -> Command:
    last, move = remote.last_command(robot.team, robot.id), entry.move_command
    speeds = last.forward, last.left, last.turn
    if move.HasField("local_velocity"):
        local = move.local_velocity
        speeds = local.forward, local.left, local.angular
    elif move.HasField("global_velocity"):
        velocity = Vec(move.global_velocity.x, move.global_velocity.y).rotated(-robot.heading)
        speeds = velocity.x, velocity.y, move.global_velocity.angular
    elif move.HasField("wheel_velocity"):
        wheels = move.wheel_velocity
        speeds = remote.from_wheels(
            robot.team, (wheels.front_right, wheels.back_right, wheels.back_left, wheels.front_left)
        )
    if not isfinite(entry.kick_angle):
        raise InputError(f"the kick angle for {robot.name} is no number")
    angle, power = radians(entry.kick_angle), max(entry.kick_speed, 0.0)
    dribble = entry.dribbler_speed > 0 if entry.HasField("dribbler_speed") else last.dribble
    return Command(*speeds, power * cos(angle), power * sin(angle), dribble)


def _teleport_ball(remote: Remote, entry: wire.TeleportBall) -> None:
    ball = remote.simulator.truth().ball
    (x, y), (vx, vy) = ball.position, ball.velocity
    x, y, z, vx, vy, vz = given(entry, x=x, y=y, z=ball.height, vx=vx, vy=vy, vz=ball.climb)
    remote.simulator.place(Placement(Ball(Vec(x, y), Vec(vx, vy), z, vz)), rolling=False)


def _teleport_robot(remote: Remote, entry: wire.TeleportRobot) -> None:
    team, number = Team.YELLOW if entry.id.team == wire.YELLOW else Team.BLUE, entry.id.id
    robot = remote.robots(team).get(number)
    remote.forget(team, number)
    if entry.HasField("present") and not entry.present:
        remote.simulator.remove(team, number)
    elif robot or entry.present:
        (x, y), heading = (robot.position, robot.heading) if robot else (ZERO, 0.0)
        x, y, heading = given(entry, x=x, y=y, orientation=heading)
        moved = Robot(team, number, Vec(x, y), heading, Vec(entry.v_x, entry.v_y), entry.v_angular)
        remote.simulator.place(Placement(robots=(moved,)))
