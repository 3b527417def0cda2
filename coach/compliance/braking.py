"""Changing a velocity so that the robot stops before a line, with braking ahead of steering."""

from coach.model.geometry import Vec, clamp
from coach.motion.barrier import brake_before
from coach.motion.steering import arrival_speed

_LATE = 0.04  # m/s over the speed that stops in time; less may be the tracker's noise
_STEERING_SHARE = 0.5


def brake_first(velocity: Vec, moving: Vec, away: Vec, gap: float, acceleration: float) -> Vec:
    """Like `brake_before`, for a robot that is now `moving`.

    Braking and steering share one grip, so a robot that is late on the brakes may hardly steer.
    """
    velocity = brake_before(velocity, away, gap, acceleration)
    if -moving.dot(away) - arrival_speed(gap, acceleration) < _LATE:
        return velocity
    change = velocity - moving
    steering, most = away.cross(change), _STEERING_SHARE * change.dot(away)
    return velocity + away.left() * (clamp(steering, -most, most) - steering)


def brake_to_touch(
    velocity: Vec, moving: Vec, away: Vec, gap: float, acceleration: float, speed: float
) -> Vec:
    """Brake so as to reach a line at `speed`."""
    touch = away * speed
    return brake_first(velocity + touch, moving + touch, away, gap, acceleration) - touch
