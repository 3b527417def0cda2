"""How a robot moves: a speed controller, and four omniwheels that can slip."""

from math import cos, pi, radians, sin, tau

from coach.model.ball_model import GRAVITY
from drivers.simulator.physics.jit import inlined
from drivers.simulator.physics.shapes import length
from drivers.simulator.physics.state import Body, Params

WHEEL_ANGLES = tuple(radians(degrees) for degrees in (60, 135, 225, 300))
_COS = tuple(cos(angle) for angle in WHEEL_ANGLES)
_SIN = tuple(sin(angle) for angle in WHEEL_ANGLES)

# Fitted to recordings of grSim's stock robot.
_GRIP = 0.82  # friction along a wheel's rim
_ROLLER_DRAG = 0.02  # friction along its axle
_MOTOR = 3.2  # the most that one motor can accelerate the robot
_LOAD = (0.254, 0.246, 0.246, 0.254)  # each wheel's share of the weight
_LEAN = (0.29, 0.7, -0.7, -0.29)  # the weight that it loses as the robot accelerates leftwards
_TURN_EASE = 1.59  # mass times radius squared, over the moment of inertia
_TURN_GAIN = 1.016

_RELAXATION = 1 / (4 * _TURN_EASE)  # all four wheels correct at once without overshooting
_ITERATIONS = 3


@inlined
def set_wheel_speeds(robot: Body, params: Params) -> None:
    """Run the speed controller, once a step.

    Like grSim's it limits the change of speed but not of direction, so a sharp corner skids.
    It works from measurements that are a step old, and so allows two steps' worth of change.
    """
    forward, left = robot.forward, robot.left
    wanted, known = length(forward, left), length(robot.measured_forward, robot.measured_left)
    change = 2 * params.period * robot.max_acceleration
    speed = min(max(min(wanted, robot.max_speed), known - change), known + change)
    if wanted == 0:
        forward, left, wanted = robot.measured_forward, robot.measured_left, known
    scale = speed / wanted if wanted > 1e-9 else 0.0

    change = 2 * params.period * robot.max_turn_acceleration
    turn = _limit(robot.turn, robot.max_turn_rate)
    turn = robot.measured_spin + _limit(turn - robot.measured_spin, change)

    for wheel in range(4):
        rim = _rim_speed(wheel, forward * scale, left * scale, turn * robot.radius * _TURN_GAIN)
        asked = _rim_speed(wheel, robot.forward, robot.left, robot.turn * robot.radius)
        stalled = max(abs(rim), abs(asked)) < params.motor_dead_band
        robot.wheel_speed[wheel] = 0.0 if stalled else rim * robot.motor_gain[wheel]

    robot.measured_forward = robot.vx * robot.cos + robot.vy * robot.sin
    robot.measured_left = robot.vy * robot.cos - robot.vx * robot.sin
    robot.measured_spin = robot.spin


@inlined
def drive(robot: Body, params: Params, dt: float) -> None:
    """Let each wheel push towards its speed as hard as its grip allows, and move."""
    forward = robot.vx * robot.cos + robot.vy * robot.sin
    left = robot.vy * robot.cos - robot.vx * robot.sin
    around = robot.spin * robot.radius
    pushes = robot.wheel_push

    # The last substep's pushes are the first guess at this one's, and tell how the robot leans.
    gain_forward = gain_left = 0.0
    for wheel in range(4):
        gain_forward -= pushes[wheel] * _SIN[wheel]
        gain_left += pushes[wheel] * _COS[wheel]
        around += pushes[wheel] * _TURN_EASE
    weight = GRAVITY * dt
    drag_forward = drag_left = 0.0
    for wheel in range(4):
        drag = _limit(
            (forward * _COS[wheel] + left * _SIN[wheel]) / 4, _ROLLER_DRAG * _LOAD[wheel] * weight
        )
        drag_forward += drag * _COS[wheel]
        drag_left += drag * _SIN[wheel]
    forward += gain_forward - drag_forward
    left += gain_left - drag_left

    for _ in range(_ITERATIONS):
        before = forward, left, around
        for wheel in range(4):
            load = max(_LOAD[wheel] * weight - _LEAN[wheel] * gain_left / params.traction, 0.0)
            grip = params.traction * min(_GRIP * load, _MOTOR * dt)
            slip = robot.wheel_speed[wheel] - _rim_speed(wheel, before[0], before[1], before[2])
            extra = _limit(pushes[wheel] + slip * _RELAXATION, grip) - pushes[wheel]
            pushes[wheel] += extra
            forward -= extra * _SIN[wheel]
            left += extra * _COS[wheel]
            around += extra * _TURN_EASE

    if abs(forward) + abs(left) + abs(around) < 1e-9:
        # Rest exactly: ever smaller numbers would end as denormals, which are slow.
        robot.vx = robot.vy = robot.spin = 0.0
        for wheel in range(4):
            pushes[wheel] = 0.0
        return
    robot.vx = forward * robot.cos - left * robot.sin
    robot.vy = forward * robot.sin + left * robot.cos
    robot.spin = around / robot.radius
    robot.x += robot.vx * dt
    robot.y += robot.vy * dt
    robot.heading = wrapped(robot.heading + robot.spin * dt)
    robot.cos, robot.sin = cos(robot.heading), sin(robot.heading)


@inlined
def wrapped(angle: float) -> float:
    return angle if -pi <= angle <= pi else (angle + pi) % tau - pi


@inlined
def _rim_speed(wheel: int, forward: float, left: float, around: float) -> float:
    return around - forward * _SIN[wheel] + left * _COS[wheel]


@inlined
def _limit(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)
