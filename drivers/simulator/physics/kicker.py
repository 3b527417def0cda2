"""A robot's ball sensor, kicker and dribbler."""

from collections.abc import Sequence

from drivers.simulator.physics.ball import deflect
from drivers.simulator.physics.jit import subkernel
from drivers.simulator.physics.shapes import length
from drivers.simulator.physics.state import BallState, Body, Params

# As in grSim.
_REACH = 0.01  # beyond the kicker's face
_HIGHEST_BALL = 0.025
_KICK_REBOUND = 0.2  # the share of the ball's approach speed that adds to a kick
_DRIBBLER_PAUSE = 1 / 6  # after a kick
MAX_KICK = 10.0

_DRAW_IN = 20.0  # the dribbler closes the gap to the ball at this rate, per second


@subkernel
def touches(robot: Body, ball: BallState, params: Params) -> bool:
    return _in_reach(robot, ball.x - robot.x, ball.y - robot.y, ball.z, params)


@subkernel
def _in_reach(robot: Body, dx: float, dy: float, height: float, params: Params) -> bool:
    return (
        0 < dx * robot.cos + dy * robot.sin < robot.front + params.ball_radius + _REACH
        and abs(dy * robot.cos - dx * robot.sin) < robot.kicker_width / 2
        and height < _HIGHEST_BALL
        and robot.present
    )


@subkernel
def fire_kickers(robots: Sequence[Body], ball: BallState, params: Params) -> None:
    """Kick for every robot that wants to and can. Kicks at the same instant are averaged."""
    kickers, vx, vy, vz = 0, 0.0, 0.0, 0.0
    for robot in robots:
        chip = robot.chip if robot.can_chip else 0.0
        power = length(robot.kick, chip)
        if power < 1e-4 or robot.since_kick < params.kicker_recharge:
            continue
        if not touches(robot, ball, params):
            continue
        strength = params.kicker_strength * min(MAX_KICK / power, 1.0)
        ahead, aside = robot.kick * strength, 0.0
        if not params.clean_contacts:
            ahead -= _KICK_REBOUND * (ball.vx * robot.cos + ball.vy * robot.sin)
            aside = ball.vy * robot.cos - ball.vx * robot.sin
        vx += ahead * robot.cos - aside * robot.sin
        vy += ahead * robot.sin + aside * robot.cos
        vz += chip * strength
        robot.since_kick = 0.0
        kickers += 1
    if kickers:
        ball.vx, ball.vy, ball.vz = vx / kickers, vy / kickers, vz / kickers
        if params.clean_contacts:
            ball.wx = ball.wy = ball.wz = 0.0
        deflect(ball)


@subkernel
def dribble(robots: Sequence[Body], ball: BallState, params: Params, dt: float) -> bool:
    """Carry the ball where it touches, on centre or not. False if no dribbler has it.

    Two dribblers cancel out and hold it still, so the robot that backs off loses it.
    """
    holders, vx, vy = 0, 0.0, 0.0
    for robot in robots:
        if not robot.dribble or robot.since_kick < _DRIBBLER_PAUSE:
            continue
        # The robot has moved already: find where the ball would be had it gone along.
        dx, dy = ball.x - robot.x + robot.vx * dt, ball.y - robot.y + robot.vy * dt
        turned = robot.spin * dt
        dx, dy = dx - turned * (dy + turned * dx / 2), dy + turned * (dx - turned * dy / 2)
        if _in_reach(robot, dx, dy, ball.z, params):
            gap = max(dx * robot.cos + dy * robot.sin - robot.front - params.ball_radius, 0.0)
            vx = (robot.x + dx - ball.x) / dt - gap * _DRAW_IN * robot.cos
            vy = (robot.y + dy - ball.y) / dt - gap * _DRAW_IN * robot.sin
            holders += 1
    if holders == 0:
        return False
    if holders > 1:
        vx = vy = 0.0
    change_x, change_y = vx - ball.vx, vy - ball.vy
    share = min(params.dribbler_grip * dt / max(length(change_x, change_y), 1e-12), 1.0)
    ball.vx += change_x * share
    ball.vy += change_y * share
    ball.wx, ball.wy = -ball.vy, ball.vx
    ball.z = ball.vz = ball.wz = 0.0
    return True
