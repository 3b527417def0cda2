"""One period of the whole world."""

from collections.abc import Sequence
from math import isfinite
from typing import Any

from coach.compiled import kernel
from drivers.simulator.physics.ball import coast, speed_of
from drivers.simulator.physics.collisions import collide_ball, collide_robots
from drivers.simulator.physics.drive import drive, set_wheel_speeds
from drivers.simulator.physics.jit import inlined
from drivers.simulator.physics.kicker import dribble, fire_kickers, touches
from drivers.simulator.physics.state import BallState, Body, Params, Pose, QueuedCommand


@kernel
def advance(params: Any, ball: Any, robots: Any, queue: Any, history: Any, count: int) -> None:
    """Run step number `count` on `Simulator.tables()`. `queue` and `history` are ring buffers."""
    step(params[0], ball[0], robots, queue[count % len(queue)], history[count % len(history)])


@kernel
def update_sensors(params: Any, ball: Any, robots: Any) -> None:
    sense_ball(robots, ball[0], params[0])


@inlined
def step(
    params: Params,
    ball: BallState,
    robots: Sequence[Body],
    queue: Sequence[QueuedCommand],
    poses: Sequence[Pose],
) -> None:
    """Take the queued commands, move everything, and write to `poses` for the cameras."""
    dt = params.period / params.substeps
    for substep in range(params.substeps):
        if substep == params.command_substep:
            for index, robot in enumerate(robots):
                _receive(robot, queue[index], params)
                set_wheel_speeds(robot, params)
            fire_kickers(robots, ball, params)
        for robot in robots:
            if robot.present:
                drive(robot, params, dt)
        collide_robots(robots, params)
        _move_ball(robots, ball, params, dt)
        if substep == params.shutter_substep:
            _record(robots, ball, params, poses)
    sense_ball(robots, ball, params)


@inlined
def sense_ball(robots: Sequence[Body], ball: BallState, params: Params) -> None:
    for robot in robots:
        robot.has_ball = touches(robot, ball, params)


@inlined
def _receive(robot: Body, command: QueuedCommand, params: Params) -> None:
    robot.silence += params.period
    robot.since_kick += params.period
    robot.since_fumble += params.period
    total = command.forward + command.left + command.turn + command.kick + command.chip
    if command.waiting and isfinite(total * total):
        robot.forward, robot.left, robot.turn = command.forward, command.left, command.turn
        robot.kick, robot.chip = max(command.kick, 0.0), max(command.chip, 0.0)
        robot.dribble = command.dribble and robot.has_dribbler
        robot.silence = 0.0
    command.waiting = False
    if robot.dead or robot.silence >= params.command_timeout:
        robot.forward = robot.left = robot.turn = robot.kick = robot.chip = 0.0
        robot.dribble = False


@inlined
def _move_ball(robots: Sequence[Body], ball: BallState, params: Params, dt: float) -> None:
    if not dribble(robots, ball, params, dt):
        coast(ball, params, dt)
    # Half a radius at a time, so that it passes through nothing.
    hops = 1 + int(2 * speed_of(ball) * dt / params.ball_radius)
    for _ in range(hops):
        ball.x += ball.vx * dt / hops
        ball.y += ball.vy * dt / hops
        ball.z = max(ball.z + ball.vz * dt / hops, 0.0)
        if params.break_beam:
            fire_kickers(robots, ball, params)
        collide_ball(robots, ball, params)


@inlined
def _record(robots: Sequence[Body], ball: BallState, params: Params, poses: Sequence[Pose]) -> None:
    """Note where everything was when the shutter opened. The ball takes the last place."""
    lead = params.shutter_lead
    for index, robot in enumerate(robots):
        pose = poses[index]
        pose.present, pose.heading = robot.present, robot.heading - robot.spin * lead
        pose.x, pose.y = robot.x - robot.vx * lead, robot.y - robot.vy * lead
    pose = poses[-1]
    pose.present, pose.z = True, max(ball.z - ball.vz * lead, 0.0)
    pose.x, pose.y = ball.x - ball.vx * lead, ball.y - ball.vy * lead
