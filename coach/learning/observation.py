"""The observation that a policy gets unless you give your own."""

import numpy as np
from numpy.typing import NDArray

from coach.learning.state import State, unit

_NEAR = 0.1  # metres within which a point's offset is shown finely
_FINE_ANGLE = 0.2  # radians
_FAST_BALL = 2.0  # m/s


def observe(state: State) -> NDArray[np.float32]:
    """[agent, feature]: mostly in the robot's own frame, and mostly between -1 and 1."""
    to_own_frame = state.facing.conj()
    size, speed = state.settings.field.half_length, state.limits.max_speed
    ball = (state.ball - state.position) * to_own_frame
    target = (state.target - state.position) * to_own_frame
    off_kicker = ball - state.limits.front - state.settings.ball.radius
    aim = unit(target - ball)
    miss = abs(aim - 1) * abs(target - ball)  # by how much a kick would now miss the target
    on_target = np.exp(-((2 * miss / state.settings.field.goal_width) ** 2))
    points = [
        state.position / size,
        state.facing,
        state.velocity * to_own_frame / speed,
        ball / size,
        off_kicker / (abs(off_kicker) + _NEAR),
        state.ball_velocity * to_own_frame / _FAST_BALL,
        target / size,
        target / (abs(target) + _NEAR),
        aim,
        np.tanh(aim.imag / _FINE_ANGLE) + 1j * np.tanh(ball.imag / _NEAR),
        on_target + 1j * state.ball_height / _NEAR,
        state.spin / state.limits.max_turn_rate + 1j * state.has_ball,
    ]
    for positions, velocities in (
        (state.teammates.T, state.teammate_velocities.T),
        (state.opponents.T, state.opponent_velocities.T),
    ):
        for position, velocity in zip(positions, velocities, strict=True):
            points.append((position - state.position) * to_own_frame / size)
            points.append(velocity * to_own_frame / speed)
    return np.ascontiguousarray(np.array(points, np.complex64).T).view(np.float32)
