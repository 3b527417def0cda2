"""Meeting a moving ball."""

from math import atan2, sqrt

from coach.model.ball_model import resting_point, time_to_roll
from coach.model.geometry import Vec, nearest_on_segment, wrap
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.steering import in_time
from coach.skills.approach import fetch

_SLOW_BALL = 0.3
_NEAR = 0.35
_IMMINENT = 0.4
_AMPLE = 0.5  # seconds to spare, with which there is time to plan a way round others
_KICKER_BOUNCE = 0.2  # the share of its speed with which a ball comes back off the kicker


def ball_is_coming(world: World, robot: Robot, within: float) -> bool:
    """Whether the ball moves towards the robot and will pass within a distance of it."""
    ball = world.ball
    speed, offset = ball.velocity.length, robot.position - ball.position
    return (
        speed > _SLOW_BALL
        and ball.velocity.dot(offset) > 0
        and abs(ball.velocity.cross(offset)) < within * speed
    )


def receive(
    world: World, robot: Robot, facing: Vec | None = None, point: Vec | None = None
) -> Intent:
    """Put the kicker on the ball's line, at `point` or by the shortest way, and catch.

    The robot faces the ball unless told otherwise. A ball that stops or goes past is fetched.
    """
    ball = world.ball
    if point is None:
        if not ball_is_coming(world, robot, float("inf")):
            return fetch(world, robot)
        end = resting_point(ball, world.settings.ball)
        kicker = robot.position + Vec.polar(robot.heading, world.contact)
        point = nearest_on_segment(kicker, ball.position, end)
    heading = (-ball.velocity).angle if facing is None else point.bearing(facing)
    spot = point - Vec.polar(heading, world.contact)
    offset, direction = spot - robot.position, ball.velocity.unit()
    if (robot.position - ball.position).dot(direction) < 0:
        return Intent(spot, heading, "overtake", avoid_ball=True)
    distance = max((point - ball.position).dot(direction), 0.0)
    seconds = time_to_roll(ball.velocity.length, distance, world.settings.ball.roll_deceleration)
    if seconds < _IMMINENT and abs(offset.cross(direction)) < 1.5 * world.contact:
        # No more running at the ball: from now on only the line matters.
        offset -= direction * min(offset.dot(direction), 0.02)
    if offset.length > _NEAR and seconds > offset.length / world.limits.max_speed + _AMPLE:
        return Intent(spot, heading, "receive")
    return Intent(spot, heading, "receive", in_time(offset, seconds, world.limits), dribble=True)


def block(world: World, robot: Robot, point: Vec) -> Intent:
    """Run flat out to be in the ball's way at a point, with no time to stop there."""
    ball, slowing = world.ball, world.settings.ball.roll_deceleration
    spot = point + ball.velocity.unit() * (world.contact / 3)
    seconds = time_to_roll(ball.velocity.length, ball.position.distance(point), slowing)
    velocity = in_time(spot - robot.position, seconds - 0.1, world.limits)
    return Intent(spot, (-ball.velocity).angle, "block", velocity, dribble=True)


def redirect(
    world: World, robot: Robot, point: Vec, aim: Vec, power: float, spread: float = 0.1
) -> Intent:
    """Meet the ball at a point and kick it on towards `aim` with the first touch."""
    ball, model = world.ball, world.settings.ball
    lost = 2 * model.roll_deceleration * ball.position.distance(point)
    incoming = ball.velocity.unit() * sqrt(max(ball.velocity.dot(ball.velocity) - lost, 0.0))
    heading = wanted = point.bearing(aim)
    for _ in range(3):
        heading += wrap(wanted - _rebound(incoming, heading, power))
    intent = receive(world, robot, point + Vec.polar(heading), point)
    error = wrap(wanted - _rebound(incoming, robot.heading, power))
    if abs(error) > atan2(spread, point.distance(aim)):
        return intent
    return intent._replace(state="one touch", kick=power, dribble=False)


def _rebound(incoming: Vec, heading: float, power: float) -> float:
    """The direction in which a ball leaves a kicker that fires as it arrives."""
    against, sliding = incoming.rotated(-heading)
    return heading + atan2(sliding, power - _KICKER_BOUNCE * against)
