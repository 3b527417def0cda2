"""Navigation by a turning potential field, evaluated in closed form at the robot."""

from functools import partial
from math import copysign, exp, hypot

import numpy as np
from numpy.typing import NDArray

from coach.compliance.zones import Zones
from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.steering import arrival_speed
from coach.settings import Settings

Grid = NDArray[np.float64]


class PotentialField:
    """Each obstacle is a Gaussian hill that also turns the robot round it; the target is a well."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings.classic.potential

    def velocity(
        self, world: World, robot: Robot, intent: Intent, zones: Zones, moving: Vec, dt: float
    ) -> Vec:
        settings, limits = self._settings, world.limits
        here, target = robot.position, intent.target
        goal = zones.way_round(here, target)
        distance = here.distance(goal) + goal.distance(target)
        pull = (goal - here).unit()
        speed = min(
            limits.max_speed * min(distance / settings.slow_zone, 1.0),
            arrival_speed(distance, limits.max_acceleration),
        )
        if world.draw.watched:
            self._draw(world, robot, goal, intent)
        if distance < settings.crowded_zone and self._crowded(world, robot, target):
            return pull * min(speed, settings.crowded_speed) + intent.drift
        return self._downhill(world, robot, intent, zones, pull, distance) * speed + intent.drift

    def _crowded(self, world: World, robot: Robot, target: Vec) -> bool:
        near = 2 * world.limits.radius + self._settings.repulsion_width
        return any(
            other is not robot and target.distance(other.position) < near for other in world.robots
        )

    def _downhill(
        self, world: World, robot: Robot, intent: Intent, zones: Zones, pull: Vec, distance: float
    ) -> Vec:
        """The field's direction. The well is so wide that its slope is taken as 1."""
        settings, limits = self._settings, world.limits
        (x, y), (px, py) = robot.position, pull
        fx, fy = pull
        for (ox, oy), (vx, vy), rims in _obstacles(world, robot, intent):
            apart = hypot(ox - x, oy - y) or 1e-9
            nx, ny = (ox - x) / apart, (oy - y) / apart
            if nx * px + ny * py <= 0 or apart - rims > distance:
                continue  # behind us, or beyond the target
            closing = max((robot.velocity.x - vx) * nx + (robot.velocity.y - vy) * ny, 0.0)
            # A fast approach meets the hill sooner, by half of its braking distance.
            gap = max(apart - rims - closing * closing / (4 * limits.max_acceleration), 0.0)
            height = settings.height * (1 + closing / limits.max_speed)
            push = settings.repulsion * height * exp(-((gap / settings.repulsion_width) ** 2))
            turn = settings.turning * height * exp(-((gap / settings.turning_width) ** 2))
            turn = copysign(turn, px * ny - py * nx)
            fx += -nx * push + ny * turn
            fy += -ny * push - nx * turn
        for box in zones.areas:
            (nx, ny), gap = box.clearance(robot.position)
            if nx * px + ny * py < 0 and gap < distance:
                push = settings.height * exp(-((max(gap, 0.0) / settings.repulsion_width) ** 2))
                fx, fy = fx + nx * push, fy + ny * push
        return Vec(fx, fy).unit()

    def _draw(self, world: World, robot: Robot, goal: Vec, intent: Intent) -> None:
        world.draw.line((robot.position, goal, intent.target), layer="paths")
        if not any(shape.layer == "potential" for shape in world.draw.shapes):
            hills = tuple((at, rims) for at, _, rims in _obstacles(world, robot, intent))
            widths = self._settings.turning_width, world.field.half_length
            world.draw.shade(partial(potential, hills, goal, *widths), "potential")


def _obstacles(world: World, robot: Robot, intent: Intent) -> list[tuple[Vec, Vec, float]]:
    """Each one's position and velocity, and the distance between centres at which it touches."""
    radius = world.limits.radius
    found = [
        (other.position, other.velocity, 2 * radius)
        for other in (world.robots if intent.avoid_robots else ())
        if other is not robot
    ]
    if intent.avoid_ball:
        ball = world.ball
        found.append((ball.position, ball.velocity, radius + world.settings.ball.radius))
    return found


def potential(
    hills: tuple[tuple[Vec, float], ...], well: Vec, width: float, reach: float, x: Grid, y: Grid
) -> Grid:
    """The landscape that a robot rolls down, for the field view."""
    level: Grid = -np.exp(-((np.hypot(x - well.x, y - well.y) / reach) ** 2))
    for centre, rims in hills:
        gap = np.maximum(np.hypot(x - centre.x, y - centre.y) - rims, 0.0)
        level += np.exp(-((gap / width) ** 2))
    return level
