"""Small control laws that skills and navigators share."""

from math import copysign, hypot, sqrt

from coach.model.geometry import Vec, clamp, wrap
from coach.model.scene import Robot
from coach.model.world import World
from coach.settings.robots import RobotSettings

_BRAKING_SHARE = 0.75  # of the acceleration limit; the rest absorbs errors
_POSITION_GAIN = 10.0  # per second
_TURN_GAIN = 12.0
_CROSSING_FACTOR = 1.5  # over the mean speed needed, since a robot takes time to get up to it
_SIDESTEP_GAP = 0.04


def arrival_speed(distance: float, acceleration: float, gain: float = _POSITION_GAIN) -> float:
    """The signed speed that closes a distance quickly and stops there.

    Constant braking far away, and proportional close by, where braking alone would chatter.
    """
    braking = acceleration * _BRAKING_SHARE
    linear = braking / (gain * gain)
    if abs(distance) <= linear:
        return gain * distance
    return copysign(sqrt(braking * (2 * abs(distance) - linear)), distance)


def straight_to(offset: Vec, limits: RobotSettings) -> Vec:
    """The velocity that closes an offset in a straight line."""
    distance = offset.length
    if distance < 1e-9:
        return offset
    speed = min(arrival_speed(distance, limits.max_acceleration), limits.max_speed)
    return offset * (speed / distance)


def in_time(offset: Vec, seconds: float, limits: RobotSettings) -> Vec:
    """Like `straight_to`, but if stopping there would take too long, cross the point on time."""
    velocity = straight_to(offset, limits)
    crossing = (offset * (_CROSSING_FACTOR / max(seconds, 0.05))).capped(limits.max_speed)
    return crossing if crossing.length > velocity.length else velocity


def turn_rate(robot: Robot, heading: float, limits: RobotSettings) -> float:
    limits = limits.with_ball if robot.has_ball else limits
    rate = arrival_speed(wrap(heading - robot.heading), limits.max_turn_acceleration, _TURN_GAIN)
    return clamp(rate, -limits.max_turn_rate, limits.max_turn_rate)


def sidestep(world: World, robot: Robot, velocity: Vec) -> Vec:
    """Turn any push against a neighbour into a slide round it, so that nobody jams."""
    reach = 2 * world.limits.radius + _SIDESTEP_GAP
    x, y = robot.position
    for other in world.robots:
        if not -reach < other.position.x - x < reach or other is robot:
            continue
        ox, oy = other.position
        distance = hypot(ox - x, oy - y)
        if not 0 < distance < reach:
            continue
        normal = Vec((ox - x) / distance, (oy - y) / distance)
        push = velocity.dot(normal) * min((reach - distance) / (0.6 * _SIDESTEP_GAP), 1.0)
        if push > 0:
            tangent = normal.left()
            side = copysign(0.7 * push, (velocity + robot.velocity).dot(tangent))
            velocity = velocity - normal * push + tangent * side
    return velocity
