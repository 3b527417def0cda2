"""Taking the ball from an opponent."""

from math import copysign

from coach.model.geometry import Vec, nearest_on_segment, wrap
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.skills.approach import TOUCH_SPEED, fetch, get_behind

_TWIST_TIME = 1.0


def tackle(world: World, robot: Robot, opponent: Robot, overdue: float = -1.0) -> Intent:
    """Come at the ball from the opponent's front, grip it, and hold on.

    `overdue` counts the seconds since the robot's patience with a deadlock ran out.
    """
    ball = world.ball.position
    if robot.has_ball:
        return _wrestle(world, robot, overdue)
    block = nearest_on_segment(robot.position, ball, world.field.our_goal)
    distance = robot.position.distance(ball)
    if distance > 3 * world.contact and robot.position.distance(block) > world.contact:
        # Come from the goal's side, so that there is no shot on the way.
        spot = ball.towards(world.field.our_goal, 1.5 * world.contact + 0.4 * ball.distance(block))
        return Intent(spot, robot.position.bearing(ball), "close down")
    exposed = abs(wrap(ball.bearing(robot.position) - opponent.heading)) < 1.0
    intent = fetch(world, robot) if exposed else get_behind(world, robot, opponent.position)
    close = distance < 2.5 * world.contact
    return intent._replace(state="tackle", avoid_robots=not (close and exposed))


def _wrestle(world: World, robot: Robot, overdue: float) -> Intent:
    """Lean on the ball; when that is overdue, twist it away; when that fails, let go."""
    ball = world.ball.position
    if overdue < 0:
        lean = (ball - robot.position).unit() * TOUCH_SPEED
        heading = robot.position.bearing(ball)
        return Intent(ball, heading, "hold", lean, avoid_robots=False, dribble=True)
    way = robot.spin if abs(robot.spin) > 1 else -robot.heading or 1.0
    spin, back = (
        copysign(world.limits_of(robot).max_turn_rate, way),
        Vec.polar(robot.heading, -TOUCH_SPEED),
    )
    gripping = overdue < _TWIST_TIME
    return Intent(ball, robot.heading, "twist", back, spin, avoid_robots=False, dribble=gripping)
