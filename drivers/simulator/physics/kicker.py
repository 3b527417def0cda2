"""A robot's ball sensor, kicker and dribbler."""

from collections.abc import Sequence
from math import cos, sin

from drivers.simulator.physics.ball import deflect, draw
from drivers.simulator.physics.jit import inlined
from drivers.simulator.physics.shapes import length
from drivers.simulator.physics.state import BallState, Body, Params

# As in grSim.
_REACH = 0.01  # beyond the kicker's face
_HIGHEST_BALL = 0.025
_DRIBBLER_PAUSE = 1 / 6  # after a kick
MAX_KICK = 10.0

_LEAST_RECHARGE = 0.1  # behind a break beam, which would otherwise fire again at once
_DRAW_IN = 20.0  # the dribbler closes the gap to the ball at this rate, per second


@inlined
def touches(robot: Body, ball: BallState, params: Params) -> bool:
    return _in_reach(robot, ball.x - robot.x, ball.y - robot.y, ball.z, params)


@inlined
def _in_reach(robot: Body, dx: float, dy: float, height: float, params: Params) -> bool:
    return (
        0 < dx * robot.cos + dy * robot.sin < robot.front + params.ball_radius + _REACH
        and abs(dy * robot.cos - dx * robot.sin) < robot.kicker_width / 2
        and height < _HIGHEST_BALL
        and robot.present
    )


@inlined
def fire_kickers(robots: Sequence[Body], ball: BallState, params: Params) -> None:
    """Kick for every robot that wants to and can. Kicks at the same instant are averaged."""
    kickers, vx, vy, vz = 0, 0.0, 0.0, 0.0
    recharge = max(params.kicker_recharge, _LEAST_RECHARGE * params.break_beam)
    for robot in robots:
        kick, chip = robot.kick, robot.chip if robot.can_chip else 0.0
        if kick + chip < 1e-4 or robot.since_kick < recharge or not touches(robot, ball, params):
            continue
        power = length(kick, chip)
        if chip > 0 and robot.chip_angle > 0:
            kick, chip = power * cos(robot.chip_angle), power * sin(robot.chip_angle)
        strength = robot.kicker_strength * min(MAX_KICK / power, 1.0)
        nearly_normal = 2 * (draw(ball) + draw(ball) + draw(ball)) - 3
        strength *= 1 + params.kicker_scatter * nearly_normal
        # See coach.model.kick_model.
        carried_x = params.kicker_carry * (robot.vx - robot.spin * (ball.y - robot.y))
        carried_y = params.kicker_carry * (robot.vy + robot.spin * (ball.x - robot.x))
        ahead, aside = kick * strength, 0.0
        if not params.clean_contacts:
            meeting_x, meeting_y = ball.vx - carried_x, ball.vy - carried_y
            ahead -= robot.kicker_rebound * (meeting_x * robot.cos + meeting_y * robot.sin)
            aside = robot.kicker_slide * (meeting_y * robot.cos - meeting_x * robot.sin)
        vx += carried_x + ahead * robot.cos - aside * robot.sin
        vy += carried_y + ahead * robot.sin + aside * robot.cos
        vz += chip * strength
        robot.since_kick = 0.0
        kickers += 1
    if kickers:
        ball.vx, ball.vy, ball.vz = vx / kickers, vy / kickers, vz / kickers
        if params.clean_contacts or params.break_beam:  # grSim's kick leaves the spin alone
            ball.wx = ball.wy = ball.wz = 0.0
        deflect(ball, params)


@inlined
def face_bounce(robot: Body, ball: BallState, params: Params) -> float:
    """The share of its speed with which the ball comes off a robot. A dribbler absorbs it."""
    if not (robot.has_dribbler and touches(robot, ball, params)):
        return params.robot_bounce
    return params.robot_bounce if _fumbles(robot, ball) else 0.0


@inlined
def _fumbles(robot: Body, ball: BallState) -> bool:
    """Whether the ball at a robot's kicker came too fast to be caught."""
    if (robot.vx - ball.vx) * robot.cos + (robot.vy - ball.vy) * robot.sin > robot.catch_speed:
        robot.since_fumble = 0.0
    return robot.since_fumble < _DRIBBLER_PAUSE


@inlined
def dribble(robots: Sequence[Body], ball: BallState, params: Params, dt: float) -> bool:
    """Carry the ball where it touches, on centre or not. False if no dribbler has it.

    Two dribblers cancel out and hold it still, so the robot that backs off loses it.
    """
    holders, vx, vy, grip = 0, 0.0, 0.0, 0.0
    for robot in robots:
        if not robot.dribble or robot.since_kick < _DRIBBLER_PAUSE:
            continue
        # The robot has moved already: find where the ball would be had it gone along.
        dx, dy = ball.x - robot.x + robot.vx * dt, ball.y - robot.y + robot.vy * dt
        turned = robot.spin * dt
        dx, dy = dx - turned * (dy + turned * dx / 2), dy + turned * (dx - turned * dy / 2)
        if _in_reach(robot, dx, dy, ball.z, params) and not _fumbles(robot, ball):
            gap = max(dx * robot.cos + dy * robot.sin - robot.front - params.ball_radius, 0.0)
            vx = (robot.x + dx - ball.x) / dt - gap * _DRAW_IN * robot.cos
            vy = (robot.y + dy - ball.y) / dt - gap * _DRAW_IN * robot.sin
            holders, grip = holders + 1, max(grip, robot.dribbler_grip)
    if holders == 0:
        return False
    if holders > 1:
        vx = vy = 0.0
    change_x, change_y = vx - ball.vx, vy - ball.vy
    share = min(grip * dt / max(length(change_x, change_y), 1e-12), 1.0)
    ball.vx += change_x * share
    ball.vy += change_y * share
    ball.wx, ball.wy = -ball.vy, ball.vx
    ball.z = ball.vz = ball.wz = 0.0
    return True
