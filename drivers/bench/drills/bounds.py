"""What a perfect robot could do, worked out apart from the coach's own planners."""

from math import sqrt

import numpy as np

from coach.model.geometry import Vec
from coach.settings import Settings


def least_time_to_arrive(distance: float, tolerance: float, settings: Settings) -> float:
    """From the first command until within `tolerance` for good, braking for its far edge."""
    limits = settings.blue.robots
    speed, acceleration = limits.max_speed, limits.max_acceleration
    distance += tolerance
    peak = min(speed, sqrt(distance * acceleration))
    at_rest = distance / peak + peak / acceleration
    return at_rest - sqrt(4 * tolerance / acceleration) + settings.latency.command


def spare_time(robot: Vec, ball: Vec, velocity: Vec, settings: Settings) -> float:
    """By how much a robot at rest could at best beat a rolling ball to a legal place.

    It sets off once two frames have shown the ball moving and its command has arrived, runs flat
    out in a straight line, and need only put its body in the way: half a radius from the centre.
    """
    limits, slowing = settings.blue.robots, settings.ball.roll_deceleration
    times = np.arange(0.0, velocity.length / slowing, 0.005)
    rolled = velocity.length * times - slowing * times**2 / 2
    path = np.array(ball) + np.outer(rolled, velocity.unit())
    way = np.maximum(np.hypot(*(path - robot).T) - limits.radius / 2, 0.0)
    ramp = limits.max_speed**2 / (2 * limits.max_acceleration)
    running = np.where(
        way < ramp, np.sqrt(2 * way / limits.max_acceleration), (way + ramp) / limits.max_speed
    )
    delay = settings.latency.total + 2 / settings.simulator.rate
    spare = times - delay - running
    for index in np.argsort(-spare):
        if spare[index] < 0 or _way_is_legal(robot, Vec(*path[index].tolist()), settings):
            return float(spare[index])
    return -1.0


def _way_is_legal(start: Vec, end: Vec, settings: Settings) -> bool:
    field, radius = settings.field, settings.blue.robots.radius
    way = (start.between(end, step / 10) for step in range(1, 11))
    return field.contains(end) and not any(field.in_area(point, radius) for point in way)
