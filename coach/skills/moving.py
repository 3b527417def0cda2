"""Going somewhere, with or without the ball."""

from math import inf

from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.skills.approach import fetch, get_behind


def go_to(
    world: World, robot: Robot, target: Vec, facing: Vec | None = None, speed: float = inf
) -> Intent:
    """Go to a point, round robots and the ball, while facing another point: the ball by default."""
    heading = robot.position.bearing(world.ball.position if facing is None else facing)
    return Intent(target, heading, "go to", speed=speed, avoid_ball=True, wary=True)


def dribble(world: World, robot: Robot, target: Vec, facing: Vec | None = None) -> Intent:
    """Fetch the ball and carry it to a point, or push it there if the robot has no dribbler."""
    world = world.of(robot)
    if not world.can_dribble:
        return get_behind(world, robot, target, push=0.6 * world.limits.max_speed)
    if not robot.has_ball:
        return fetch(world, robot)
    heading = robot.position.bearing(target if facing is None else facing)
    return Intent(target, heading, "carry", dribble=True)
