"""Taking the ball from an opponent."""

from math import copysign

from coach.model.geometry import Vec, nearest_on_segment, wrap
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.steering import straight_to
from coach.skills.approach import TOUCH_SPEED, fetch, get_behind

_TWIST_TIME = 1.0
_CLOSE = 0.35
_LEANING = 0.1  # m/s: enough to keep the grip, but not to push


def tackle(
    world: World, robot: Robot, opponent: Robot, overdue: float = -1.0, screened: Vec | None = None
) -> Intent:
    """Come at the ball from the opponent's front, grip it, and hold on.

    `overdue` counts the seconds since the robot's patience with a deadlock ran out. On its way
    the robot stays between the ball and `screened`: our goal, by default.
    """
    ball, screened = world.ball.position, screened or world.field.our_goal
    if robot.has_ball:
        return _wrestle(world, robot, overdue)
    block = nearest_on_segment(robot.position, ball, screened)
    distance = robot.position.distance(ball)
    if distance > 3 * world.contact and robot.position.distance(block) > world.contact:
        spot = ball.towards(screened, 1.5 * world.contact + 0.4 * ball.distance(block))
        return Intent(spot, robot.position.bearing(ball), "close down")
    exposed = abs(wrap(ball.bearing(robot.position) - opponent.heading)) < 1.0
    intent = fetch(world, robot) if exposed else get_behind(world, robot, opponent.position)
    close = distance < 2.5 * world.contact
    return intent._replace(state="tackle", avoid_robots=not (close and exposed))


def contain(world: World, robot: Robot, opponent: Robot, overdue: float = -1.0) -> Intent:
    """Keep between a carrier and our goal, and tackle once it shows the ball."""
    ball, limits = world.ball, world.limits_of(robot)
    to_goal = (world.field.our_goal - ball.position).unit()
    offset = robot.position - ball.position
    in_line = offset.dot(to_goal) > 0 and abs(offset.cross(to_goal)) < limits.radius
    shown = Vec.polar(opponent.heading).dot(to_goal) > 0.5
    if robot.has_ball or (in_line and shown and offset.length < 3 * world.contact):
        return tackle(world, robot, opponent, overdue)
    # Just outside the circle on which the ball swings, when the carrier turns round it.
    behind = max((opponent.position - ball.position).dot(to_goal), 0.0)
    aside = min(0.6 * abs(offset.cross(to_goal)), 0.6)
    spot = ball.position + to_goal * (world.contact + 0.05 + 2 * behind + aside)
    heading = robot.position.bearing(ball.position)
    if robot.position.distance(spot) > _CLOSE:
        return Intent(spot, heading, "close down", drift=opponent.velocity)
    velocity = straight_to(spot - robot.position, limits) + opponent.velocity
    return Intent(spot, heading, "contain", velocity, dribble=True)


def _wrestle(world: World, robot: Robot, overdue: float) -> Intent:
    """Lean on the ball; when that is overdue, twist it away; when that fails, let go."""
    ball = world.ball.position
    if overdue < 0:
        lean = (ball - robot.position).unit() * _LEANING
        heading = robot.position.bearing(ball)
        return Intent(ball, heading, "hold", lean, avoid_robots=False, dribble=True)
    way = robot.spin if abs(robot.spin) > 1 else -robot.heading or 1.0
    spin, back = (
        copysign(world.limits_of(robot).max_turn_rate, way),
        Vec.polar(robot.heading, -TOUCH_SPEED),
    )
    gripping = overdue < _TWIST_TIME
    return Intent(ball, robot.heading, "twist", back, spin, avoid_robots=False, dribble=gripping)
