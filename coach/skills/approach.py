"""Getting the ball onto the kicker."""

from math import copysign, pi

from coach.model.geometry import Vec, clamp, wrap
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.steering import arrival_speed

TOUCH_SPEED = 0.25  # at which to meet the ball
_CLOSE = 0.18  # from the ball's rim to ours: nearer than this, steer by the ball alone
_CLEARANCE = 0.045  # kept from the ball while going round it
_DRIBBLER_RANGE = 0.3


def fetch(world: World, robot: Robot, ahead: Vec | None = None) -> Intent:
    """Drive at the ball, or at a point ahead of it, and take it on the dribbler."""
    ball, limits = world.ball, world.limits_of(robot)
    offset = ball.position - robot.position
    heading, gap = offset.angle, offset.length - world.contact
    if gap > _CLOSE:
        spot = (ahead or ball.position).towards(robot.position, world.contact * 0.5)
        return Intent(spot, heading, "fetch", dribble=gap < _DRIBBLER_RANGE)
    # Hang back until the kicker faces the ball.
    askew = clamp((abs(wrap(heading - robot.heading)) - 0.25) / 0.4, 0.0, 1.0)
    closing = arrival_speed(gap - askew * _CLEARANCE, limits.max_acceleration)
    velocity = ball.velocity + offset.unit() * (closing + (1 - askew) * TOUCH_SPEED / 2)
    return Intent(ball.position, heading, "fetch", velocity, dribble=True)


def get_behind(world: World, robot: Robot, aim: Vec, push: float = TOUCH_SPEED) -> Intent:
    """Go round the ball without touching it, then meet it at `push` m/s, facing `aim`."""
    ball, limits = world.ball, world.limits_of(robot)
    heading = ball.position.bearing(aim)
    offset = robot.position - ball.position
    distance, orbit = offset.length, limits.radius + world.settings.ball.radius + _CLEARANCE
    round_to_go = wrap(heading + pi - offset.angle)
    if distance > orbit + _CLOSE:
        spot = ball.position + Vec.polar(offset.angle + clamp(round_to_go, -1.3, 1.3), orbit)
        facing = (-offset).angle + clamp(round_to_go, -1.3, 1.3)
        return Intent(spot, facing, "approach", drift=ball.velocity, avoid_ball=True)
    acceleration = limits.max_acceleration
    if abs(round_to_go) > 0.6:
        outwards = offset.unit()
        along = arrival_speed(abs(round_to_go) * distance, acceleration)
        along = min(along, (0.8 * acceleration * distance) ** 0.5)
        turning_in = along * along / orbit * 0.12
        radial = arrival_speed(orbit - distance, acceleration) - turning_in
        velocity = outwards * radial + outwards.left() * copysign(along, round_to_go)
        facing = heading - clamp(round_to_go, -1.5, 1.5) * 0.5
        return Intent(ball.position, facing, "go round", ball.velocity + velocity)
    forward = Vec.polar(heading)
    aside, behind = forward.cross(offset), -forward.dot(offset)
    askew = max(abs(aside) / limits.kicker_width, abs(wrap(heading - robot.heading)) * 2)
    askew = clamp(askew * 2 - 0.5, 0.0, 1.0)
    gap = behind - world.contact - askew * (orbit - world.contact)
    closing = arrival_speed(gap, acceleration, gain=6.0) + (1 - askew) * push
    velocity = forward * closing - forward.left() * arrival_speed(aside, acceleration)
    # A ball that we push must not set our pace, or both would speed up without end.
    following = ball.velocity - forward * ((1 - askew) * ball.velocity.dot(forward) / 2)
    return Intent(ball.position, heading, "line up", following + velocity, dribble=True)
