"""Keeping goal."""

from math import copysign, inf

from coach.model.ball_model import rolling_distance
from coach.model.ball_travel import arrival
from coach.model.geometry import Vec, nearest_on_segment
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.steering import in_time, straight_to
from coach.skills.approach import fetch, get_behind

_AREA_ROOM = 0.04
_SHOT_SPEED = 0.4
_BLOCKED_SPEED = 2.0
_HUGGING = 0.35  # metres from its spot, within which a defender plans no way round others
_ON_THE_LINE = 0.06
_NEARLY_IN = 0.07  # from the goal line: taking such a ball from the front may push it over
_SWEEP_SPEED = 0.5  # near the ball: there is no room to overshoot
_SWEEP_ANGLE = 1.0  # from straight up the field


def way_out(start_y: float, dx: float, dy: float, depth: float, half_width: float) -> float:
    """For how many steps of (dx, dy) a line from the goal line stays in a box before the goal."""
    to_side = (copysign(half_width, dy) - start_y) / dy if dy else inf
    return min(depth / max(dx, 1e-6), to_side)


def in_front_of_area(world: World, origin: Vec, towards: Vec) -> Vec:
    """Where the line from a point in our goal to another first has room for a robot."""
    field, radius = world.field, world.limits.radius
    depth = max(field.area_depth, 2 * radius) + radius + _AREA_ROOM
    half_width = max(field.area_width, field.goal_width) / 2 + radius + _AREA_ROOM
    dx, dy = max(towards.x - origin.x, 1e-6), towards.y - origin.y
    share = way_out(origin.y, dx, dy, depth, half_width)
    return Vec(origin.x + dx * share, origin.y + dy * share)


def rearmost_post(world: World, robot: Robot, origin: Vec, towards: Vec) -> Vec:
    """The rearmost place that the robot may take on a line from our goal."""
    field, radius = world.field, world.limits.radius
    if field.area_depth > 0 and robot.id != world.keeper_id:
        return in_front_of_area(world, origin, towards)
    post = origin.towards(towards, radius + 0.3 * field.goal_width)
    return Vec(max(post.x, radius - field.half_length), post.y)


def shot_on_goal(world: World) -> Vec | None:
    """Where the ball will cross our goal line, if that is between or near the posts."""
    ball, field = world.ball, world.field
    if ball.velocity.x > -1e-6 or ball.velocity.length < _SHOT_SPEED:
        return None
    seconds = (-field.half_length - ball.position.x) / ball.velocity.x
    crossing = ball.position + ball.velocity * seconds
    reach = rolling_distance(ball.velocity.length, world.settings.ball) + field.area_depth
    on_target = abs(crossing.y) < field.goal_width / 2 + world.limits.radius
    reaches = seconds > 0 and ball.position.distance(crossing) < reach
    return crossing if on_target and reaches else None


def hold_the_line(world: World, robot: Robot, spot: Vec, drift: Vec) -> Intent:
    """Keep to a moving spot without giving way, and step into a shot that passes near."""
    ball, here, limits = world.ball, robot.position, world.limits_of(robot)
    heading, speed = here.bearing(ball.position), ball.velocity.length
    if speed > _BLOCKED_SPEED and ball.position.x > here.x and (crossing := shot_on_goal(world)):
        point = nearest_on_segment(here, ball.position, crossing)
        seconds = point.distance(ball.position) / speed
        if here.distance(point) < 2 * limits.radius + limits.max_acceleration * seconds**2 / 2:
            velocity = in_time(point - here, seconds, limits)
            return Intent(point, heading, "block", velocity, avoid_robots=False, dribble=True)
    if here.distance(spot) > _HUGGING:
        return Intent(spot, heading, "go to", None, None, drift, avoid_ball=True)
    return Intent(spot, heading, "guard", straight_to(spot - here, limits) + drift, dribble=True)


def lies_on_our_line(world: World) -> bool:
    """Whether the ball has all but stopped just before our goal line, between the posts."""
    field, (x, y) = world.field, world.ball.position
    near = abs(x + field.half_length) < _NEARLY_IN and abs(y) < field.goal_width / 2
    return near and world.ball.velocity.length < _SHOT_SPEED


def sweep_off_the_line(world: World, robot: Robot) -> Intent:
    """Come along the goal line, from the side that has room, and push the ball up the field."""
    ball = world.ball.position
    by_a_post = abs(ball.y) > world.field.goal_width / 2 - 3.5 * world.limits.radius
    side = ball.y if by_a_post else ball.y - robot.position.y
    aim = ball + Vec.polar(copysign(_SWEEP_ANGLE, side))
    intent = get_behind(world.of(robot), robot, aim)
    return intent._replace(speed=_SWEEP_SPEED) if robot.position.distance(ball) < 0.4 else intent


def rush_out(world: World, robot: Robot, reach: float) -> Intent:
    """Against a penalty: once the ball is within `reach` of our goal, close it down."""
    ball, goal = world.ball.position, world.field.our_goal
    if world.ball.velocity.length > _BLOCKED_SPEED or world.ball.height > 0.05:
        return keep_goal(world, robot)
    distance = robot.position.distance(ball)
    if all(distance < other.position.distance(ball) + 2 * world.contact for other in world.theirs):
        return fetch(world, robot)
    if ball.distance(goal) > reach:
        return keep_goal(world, robot, stand_off=ball.distance(goal) - 0.7 * world.field.area_depth)
    return keep_goal(world, robot, stand_off=world.contact)


def keep_goal(
    world: World,
    robot: Robot,
    threat: Vec | None = None,
    cover: Vec | None = None,
    stand_off: float = inf,
    drift: Vec | None = None,
) -> Intent:
    """Stay between a threat and a point of our goal, and catch shots.

    By default the threat is the ball, and the point the middle of the goal. The keeper falls back
    as far as it may, or comes out to `stand_off` metres from the threat. `drift` is the threat's
    velocity: by default the ball's, while an opponent holds it.
    """
    world = world.of(robot)
    ball, here = world.ball, robot.position
    heading = here.bearing(ball.position)
    crossing = shot_on_goal(world)
    held = any(other.has_ball for other in world.theirs)
    if crossing is not None and not held and ball.position.x > here.x - world.limits.radius:
        rearmost = rearmost_post(world, robot, crossing, ball.position)
        if robot.id == world.keeper_id:
            rearmost = crossing.towards(ball.position, world.limits.radius)
        # A little behind the nearest point, the ball comes later and the way is hardly longer.
        spot = nearest_on_segment(here, rearmost, ball.position)
        retreat = here.distance(spot) * min(world.limits.max_speed / ball.velocity.length, 1.0)
        spot = spot.towards(rearmost, min(retreat, spot.distance(rearmost)))
        way = max(ball.position.distance(spot) - world.contact, 0.0)
        seconds, _ = arrival(ball, way, world.settings.ball)
        velocity = in_time(spot - here, seconds, world.limits)
        facing = (-ball.velocity).angle
        return Intent(spot, facing, "save", velocity, avoid_robots=False, dribble=True)
    threat = ball.position if threat is None else threat
    cover = world.field.our_goal if cover is None else cover

    def posts_for(danger: Vec) -> tuple[Vec, Vec]:
        rearmost = rearmost_post(world, robot, cover, danger)
        comes_out = stand_off < danger.distance(rearmost)
        return rearmost, danger.towards(rearmost, stand_off) if comes_out else rearmost

    rearmost, post = posts_for(threat)
    on_line = nearest_on_segment(here, rearmost, threat)
    astray = here.distance(on_line)
    # The further from the line, the more the way to it comes before the way back along it.
    spot = on_line.between(post, min(_ON_THE_LINE / (astray + 1e-9), 1.0) ** 2)
    room = min(3 * world.limits.radius, post.distance(threat))
    if spot.distance(threat) < room:
        spot = threat.towards(post, room)
    if astray > 3 * world.limits.radius or here.distance(threat) < here.distance(post) - room:
        return Intent(spot, heading, "return", avoid_ball=True)
    velocity = straight_to(spot - here, world.limits)
    if held:  # matching the post's own speed keeps it from lagging behind a dribbler
        soon = threat + (ball.velocity if drift is None else drift) * 0.05
        velocity += (posts_for(soon)[1] - post) * 20.0
    return Intent(spot, heading, "guard", velocity, avoid_robots=astray > 0.15, dribble=True)
