"""Changing a velocity so that the robot stops before a line, with braking ahead of steering."""

from math import copysign

from coach.model.geometry import Vec, clamp
from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.barrier import brake_before
from coach.motion.steering import arrival_speed

_LATE = 0.04  # m/s over the speed that stops in time; less may be the tracker's noise
_STEERING_SHARE = 0.5
_WALL_ROOM = 0.03
_X, _Y = Vec(1.0, 0.0), Vec(0.0, 1.0)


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


def brake_for_walls(world: World, robot: Robot, velocity: Vec) -> Vec:
    """A robot that runs at a wall brakes before it turns to follow the ball along it."""
    (x, y), (vx, vy), field, limits = robot.position, robot.velocity, world.field, world.limits
    for at, speed, wall, axis in (x, vx, field.wall_x, _X), (y, vy, field.wall_y, _Y):
        gap = wall - abs(at) - limits.radius - _WALL_ROOM
        if at * speed > 0 and speed * speed > gap * limits.max_acceleration:
            away = axis * -copysign(1.0, at)
            velocity = brake_first(velocity, robot.velocity, away, gap, limits.max_acceleration)
    return velocity
