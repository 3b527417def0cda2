"""A spinning ball that slides, rolls, flies and rebounds."""

from math import cos, sin, sqrt

from coach.model.ball_model import GRAVITY
from drivers.simulator.physics.jit import inlined
from drivers.simulator.physics.state import BallState, Params

Vector = tuple[float, float, float]

RANDOM_STATES = 2**31 - 1
STILL = (0.0, 0.0, 0.0)
_UP = (0.0, 0.0, 1.0)
_SLOWEST_BOUNCE = 0.1  # a gentler impact does not rebound


@inlined
def speed_of(ball: BallState) -> float:
    return sqrt(ball.vx**2 + ball.vy**2 + ball.vz**2)


@inlined
def coast(ball: BallState, params: Params, dt: float) -> None:
    """Apply gravity, the carpet and drag to the ball's velocity."""
    speed, drag = speed_of(ball), params.roll_deceleration * dt
    rolls = ball.z == 0 and abs(ball.vx - ball.wy) + abs(ball.vy + ball.wx) < 1e-6
    if speed > 0 and (rolls or params.air_drag):
        # Drag slows travel and spin alike.
        share = min(drag / speed, 1.0)
        ball.wx += ball.vy * share
        ball.wy -= ball.vx * share
        ball.wz *= 1 - share
        ball.vx -= ball.vx * share
        ball.vy -= ball.vy * share
        ball.vz -= ball.vz * share
    ball.vz -= GRAVITY * dt
    if ball.z + ball.vz * dt <= 0:
        grip = max(params.slide_deceleration - params.roll_deceleration * params.air_drag, 0.1)
        ball.z = 0.0
        rebound(ball, params, _UP, STILL, params.floor_bounce, grip / GRAVITY)
        if speed_of(ball) < 1e-9:
            ball.vx = ball.vy = ball.wx = ball.wy = ball.wz = 0.0


@inlined
def rebound(
    ball: BallState, params: Params, normal: Vector, surface: Vector, bounce: float, grip: float
) -> bool:
    """Meet a surface that moves at `surface`, with friction `grip`. False if already leaving."""
    nx, ny, nz = normal
    vx, vy, vz = ball.vx - surface[0], ball.vy - surface[1], ball.vz - surface[2]
    closing = -(vx * nx + vy * ny + vz * nz)
    if closing <= 0:
        return False
    # Only speed in excess of the surface's rebounds. So a robot that runs into the ball gives it
    # the robot's speed, and a lively ball between two closing robots gains none.
    excess = closing - 2 * (surface[0] * nx + surface[1] * ny + surface[2] * nz)
    impulse = closing + (bounce * excess if excess > _SLOWEST_BOUNCE else 0.0)

    slip_x = vx + closing * nx - (ball.wy * nz - ball.wz * ny)
    slip_y = vy + closing * ny - (ball.wz * nx - ball.wx * nz)
    slip_z = vz + closing * nz - (ball.wx * ny - ball.wy * nx)
    slip = sqrt(slip_x**2 + slip_y**2 + slip_z**2)
    # Friction that ends the slip takes this share of it from travel, and the rest from spin.
    travel, spin = 1 - params.roll_ratio, params.roll_ratio
    if slip * travel > grip * impulse:
        share = grip * impulse / (slip * travel)
        travel, spin = travel * share, spin * share

    ball.vx += impulse * nx - travel * slip_x
    ball.vy += impulse * ny - travel * slip_y
    ball.vz += impulse * nz - travel * slip_z
    ball.wx += spin * (ny * slip_z - nz * slip_y)
    ball.wy += spin * (nz * slip_x - nx * slip_z)
    ball.wz += spin * (nx * slip_y - ny * slip_x)
    return True


@inlined
def draw(ball: BallState) -> float:
    """A random number between 0 and 1, from Lehmer's generator."""
    ball.random = ball.random * 48271 % RANDOM_STATES
    return ball.random / RANDOM_STATES


@inlined
def deflect(ball: BallState, params: Params) -> None:
    if params.least_deflection == params.most_deflection == 0:
        return
    angle = params.least_deflection + (params.most_deflection - params.least_deflection) * draw(
        ball
    )
    c, s = cos(angle), sin(angle)
    ball.vx, ball.vy = ball.vx * c - ball.vy * s, ball.vx * s + ball.vy * c
