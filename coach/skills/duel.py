"""Taking the ball from an opponent."""

from math import copysign

from coach.geometry import Vec, nearest_on_segment, wrap
from coach.intent import Intent
from coach.scene import Robot
from coach.skills.approach import fetch, get_behind
from coach.world import World


def tackle(world: World, robot: Robot, opponent: Robot) -> Intent:
    """Come at the ball from the opponent's front and, once gripping it, twist it away."""
    ball = world.ball.position
    if robot.has_ball:
        return twist(world, robot)
    block = nearest_on_segment(robot.position, ball, world.field.our_goal)
    if (
        robot.position.distance(ball) > 3 * world.contact
        and robot.position.distance(block) > world.contact
    ):
        # Come from the goal's side, so that there is no shot on the way.
        spot = ball.towards(world.field.our_goal, 1.5 * world.contact + 0.4 * ball.distance(block))
        return Intent(spot, robot.position.bearing(ball), "close down")
    exposed = abs(wrap(ball.bearing(robot.position) - opponent.heading)) < 1.0
    intent = fetch(world, robot) if exposed else get_behind(world, robot, opponent.position)
    close = robot.position.distance(ball) < 2.5 * world.contact
    return intent._replace(state="tackle", avoid_robots=not (close and exposed))


def twist(world: World, robot: Robot) -> Intent:
    """Spin, so that the ball comes free on the side nearer their goal."""
    way = robot.spin if abs(robot.spin) > 1 else -wrap(robot.heading) or 1.0
    spin = copysign(world.limits.max_turn_rate, way)
    backwards = Vec.polar(robot.heading, -0.25 * world.limits.max_speed)
    return Intent(
        world.ball.position,
        robot.heading,
        "twist",
        backwards,
        spin,
        dribble=True,
        avoid_robots=False,
    )
