"""Meeting a moving ball."""

from math import atan2

from coach.model.ball_model import resting_point
from coach.model.ball_travel import arrival
from coach.model.geometry import Vec, clamp, nearest_on_segment, wrap
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.steering import in_time
from coach.skills.aiming import Strike
from coach.skills.approach import fetch

_SLOW_BALL = 0.3
_NEAR = 0.35
_IMMINENT = 0.4
_AMPLE = 0.5  # seconds to spare, with which there is time to plan a way round others
_CATCH_SHARE = 0.8  # of the speed that a dribbler catches; from a faster ball the robot gives way
_MOST_DOUBT = 0.15  # the share of that speed which may be unproven
_GIVING_WAY_LEAD = 0.1  # seconds before the ball arrives at which that speed is to be reached
_ALONG_SHARE = 0.3  # of the change of velocity across the ball's line, that is made along it
_ALONG_CHANGE, _OFF_THE_LINE = 0.5, 0.35  # m/s: along it, while less than the second is due across
_SETTLING = 0.25  # seconds in which a robot that waits for the ball is taken to come to rest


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
    world: World,
    robot: Robot,
    facing: Vec | None = None,
    point: Vec | None = None,
    give_way: bool = True,
) -> Intent:
    """Put the kicker on the ball's line, at `point` or by the shortest way, and catch.

    The robot faces the ball unless told otherwise, and may `give_way` to one that is too fast.
    A ball that stops or goes past is fetched.
    """
    ball = world.ball
    if point is None:
        if not ball_is_coming(world, robot, float("inf")):
            return fetch(world, robot)
        end = resting_point(ball, world.settings.ball)
        kicker = robot.position + Vec.polar(robot.heading, world.contact)
        point = nearest_on_segment(kicker, ball.position, end)
    heading = (-ball.velocity).angle if facing is None else point.bearing(facing)
    return _wait_at(world.of(robot), robot, point, heading, give_way)


def _wait_at(world: World, robot: Robot, point: Vec, heading: float, give_way: bool) -> Intent:
    ball, limits = world.ball, world.limits
    spot = point - Vec.polar(heading, world.contact)
    offset, direction = spot - robot.position, ball.velocity.unit()
    if (robot.position - ball.position).dot(direction) < 0:
        return Intent(spot, heading, "overtake", avoid_ball=True)
    distance = max((point - ball.position).dot(direction), 0.0)
    seconds, speed = arrival(ball, distance, world.settings.ball)
    if seconds < _IMMINENT and abs(offset.cross(direction)) < 1.5 * world.contact:
        known = world.estimates.catch_speed  # only a firm catch shows that it is higher
        sure = limits.catch_speed * (1 - min(known.spread / known.value, _MOST_DOUBT))
        excess = min(speed - _CATCH_SHARE * sure, 0.8 * limits.max_speed)
        if (
            give_way
            and excess > 0
            and seconds < excess / limits.max_acceleration + _GIVING_WAY_LEAD
        ):
            aside = in_time(offset - direction * offset.dot(direction), seconds, limits)
            velocity = _line_first(robot, aside + direction * excess, direction)
            return Intent(spot, heading, "cushion", velocity, dribble=True)
        # No more running at the ball: from now on only the line matters.
        offset -= direction * min(offset.dot(direction), 0.02)
    if offset.length > _NEAR and seconds > offset.length / limits.max_speed + _AMPLE:
        return Intent(spot, heading, "receive")
    velocity = _line_first(robot, in_time(offset, seconds, limits), direction)
    return Intent(spot, heading, "receive", velocity, dribble=True)


def _line_first(robot: Robot, velocity: Vec, line: Vec) -> Vec:
    """Spend the wheels' grip on getting onto the ball's line, and only the rest along it."""
    change = velocity - robot.velocity
    across, along = abs(line.cross(change)), line.dot(change)
    most = max(_ALONG_SHARE * across, _ALONG_CHANGE * (1 - across / _OFF_THE_LINE))
    return velocity + line * (clamp(along, -most, most) - along)


def block(world: World, robot: Robot, point: Vec) -> Intent:
    """Run flat out to be in the ball's way at a point, with no time to stop there."""
    ball = world.ball
    spot = point + ball.velocity.unit() * (world.contact / 3)
    seconds, _ = arrival(ball, ball.position.distance(point), world.settings.ball)
    velocity = in_time(spot - robot.position, seconds - 0.1, world.limits_of(robot))
    return Intent(spot, (-ball.velocity).angle, "block", velocity, dribble=True)


def redirect(
    world: World, robot: Robot, point: Vec, aim: Vec, power: float, spread: float = 0.1
) -> Intent:
    """Meet the ball at a point and kick it on towards `aim` with the first touch."""
    world, ball = world.of(robot), world.ball
    seconds, speed = arrival(ball, ball.position.distance(point), world.settings.ball)
    motion = clamp(1 - seconds / _SETTLING, 0.0, 1.0)
    strike = Strike.of(world, robot, ball.velocity.unit() * speed, motion)
    power = min(power, world.kicker.max_power, strike.hardest(robot.heading))
    wanted, kick_speed = point.bearing(aim), power * strike.kicker.strength.value
    intent = _wait_at(world, robot, point, strike.heading_for(wanted, kick_speed), give_way=False)
    error = wrap(wanted - strike.direction(robot.heading, kick_speed))
    if abs(error) > atan2(spread, point.distance(aim)):
        return intent
    return intent._replace(state="one touch", kick=power, dribble=False)
