"""Putting the ball on a spot for the referee."""

from coach.geometry import Vec, wrap
from coach.intent import Intent
from coach.motion.steering import straight_to
from coach.scene import Robot
from coach.skills.approach import fetch
from coach.skills.moving import dribble, go_to
from coach.world import World

_ARRIVED = 0.03
_GOOD_ENOUGH = 0.11  # the rule allows 0.15 m
_CARRY_SPEED = 1.2
_WITHDRAWAL = 0.7


def place_ball(world: World, robot: Robot, spot: Vec) -> Intent:
    """Carry the ball to a spot, let it come to rest there, and withdraw."""
    ball, field = world.ball, world.field
    error = ball.position.distance(spot)
    if error < (_ARRIVED if robot.has_ball else _GOOD_ENOUGH):
        if robot.has_ball and ball.velocity.length + abs(robot.spin) * world.contact > 0.06:
            return Intent(robot.position, robot.heading, "settle", Vec(0, 0), 0.0, dribble=True)
        away = ball.position.towards(robot.position, _WITHDRAWAL)
        if robot.position.distance(ball.position) > 2 * world.contact:
            return go_to(world, robot, away)
        return Intent(away, robot.heading, "release", Vec.polar(robot.heading, -0.3), 0.0)
    if not world.can_dribble:
        return dribble(world, robot, spot)
    if not robot.has_ball:
        return fetch(world, robot)
    offset = spot - ball.position
    # Pull the ball off a wall before turning, and stop turning on arrival.
    free = field.contains(ball.position, field.margin - 2.2 * world.contact)
    heading = offset.angle if free and error > 0.4 else robot.heading
    turning = abs(wrap(heading - robot.heading)) > 0.5
    velocity = straight_to(offset * 0.5, world.limits) if free else -ball.position.unit() * 0.4
    speed = 0.4 if turning else _CARRY_SPEED
    return Intent(spot, heading, "place", velocity, speed=speed, dribble=True)
