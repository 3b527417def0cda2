"""One period of the whole world."""

from collections.abc import Sequence
from math import isfinite

from drivers.simulator.physics.ball import coast, speed_of
from drivers.simulator.physics.collisions import collide_ball, collide_robots
from drivers.simulator.physics.drive import drive, set_wheel_speeds
from drivers.simulator.physics.jit import subkernel
from drivers.simulator.physics.kicker import dribble, fire_kickers, touches
from drivers.simulator.physics.state import BallState, Body, Laws, Order, Pose


@subkernel
def step(
    laws: Laws,
    ball: BallState,
    robots: Sequence[Body],
    orders: Sequence[Order],
    picture: Sequence[Pose],
) -> None:
    """Obey `orders`, move everything, and leave in `picture` what the cameras will see."""
    dt = laws.period / laws.substeps
    for substep in range(laws.substeps):
        if substep == laws.command_substep:
            for index, robot in enumerate(robots):
                _receive(robot, orders[index], laws)
                set_wheel_speeds(robot, laws)
            fire_kickers(robots, ball, laws)
        for robot in robots:
            if robot.present:
                drive(robot, laws, dt)
        collide_robots(robots, laws)
        _move_ball(robots, ball, laws, dt)
        if substep == laws.shutter_substep:
            _pose(robots, ball, laws, picture)
    sense_ball(robots, ball, laws)


@subkernel
def sense_ball(robots: Sequence[Body], ball: BallState, laws: Laws) -> None:
    for robot in robots:
        robot.has_ball = touches(robot, ball, laws)


@subkernel
def _receive(robot: Body, order: Order, laws: Laws) -> None:
    robot.silence += laws.period
    robot.since_kick += laws.period
    total = order.forward + order.left + order.turn + order.kick + order.chip
    if order.waiting and isfinite(total * total):
        robot.forward, robot.left, robot.turn = order.forward, order.left, order.turn
        robot.kick, robot.chip = max(order.kick, 0.0), max(order.chip, 0.0)
        robot.dribble = order.dribble and robot.has_dribbler
        robot.silence = 0.0
    order.waiting = False
    if robot.dead or robot.silence >= laws.command_timeout:
        robot.forward = robot.left = robot.turn = robot.kick = robot.chip = 0.0
        robot.dribble = False


@subkernel
def _move_ball(robots: Sequence[Body], ball: BallState, laws: Laws, dt: float) -> None:
    if not dribble(robots, ball, laws, dt):
        coast(ball, laws, dt)
    # Half a radius at a time, so that it passes through nothing.
    hops = 1 + int(2 * speed_of(ball) * dt / laws.ball_radius)
    for _ in range(hops):
        ball.x += ball.vx * dt / hops
        ball.y += ball.vy * dt / hops
        ball.z = max(ball.z + ball.vz * dt / hops, 0.0)
        collide_ball(robots, ball, laws)


@subkernel
def _pose(robots: Sequence[Body], ball: BallState, laws: Laws, picture: Sequence[Pose]) -> None:
    """Note where everything was when the shutter opened. The ball takes the last place."""
    lead = laws.shutter_lead
    for index, robot in enumerate(robots):
        pose = picture[index]
        pose.present, pose.heading = robot.present, robot.heading - robot.spin * lead
        pose.x, pose.y = robot.x - robot.vx * lead, robot.y - robot.vy * lead
    pose = picture[-1]
    pose.present, pose.z = True, max(ball.z - ball.vz * lead, 0.0)
    pose.x, pose.y = ball.x - ball.vx * lead, ball.y - ball.vy * lead
