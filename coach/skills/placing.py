"""Putting the ball on a spot for the referee."""

from collections.abc import Iterator
from math import copysign, sqrt

from coach.compliance.zones import Capsule, Zones
from coach.model.geometry import ZERO, Vec, clamp, wrap
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.steering import straight_to
from coach.settings.field import Field
from coach.skills.approach import fetch, get_behind
from coach.skills.moving import go_to

_ARRIVED = 0.04
_GOOD_ENOUGH = 0.11  # the rule allows 0.15 m
_LAST_STRETCH = 0.4
_CARRY_SPEED = 1.2
_GENTLE_SPEED = 0.4
_WITHDRAWAL = 0.75  # from the ball to the robot's rim is then over the rule's 0.5 m
_WALL_ROOM = 0.045  # what a robot's rim needs beside a wall
_TOUCHING = 0.003
_RUN_UP = 0.3
_GOAL_THICKNESS = 0.02


def place_ball(world: World, robot: Robot, spot: Vec) -> Intent:
    """Carry the ball to a spot, let it come to rest there, and withdraw."""
    world, ball = world.of(robot), world.ball
    error = ball.position.distance(spot)
    arrived = error < _ARRIVED and robot.velocity.length < 0.2
    # A tracker takes a hidden ball to follow the kicker, so do not go back for it.
    backing = robot.velocity.dot(Vec.polar(robot.heading)) < -0.03
    if arrived or (error < _GOOD_ENOUGH and (backing or not robot.has_ball)):
        return _withdraw(world, robot)
    if not world.can_dribble:
        return get_behind(world, robot, spot, push=min(0.4 * sqrt(error), _GENTLE_SPEED))
    return _carry(world, robot, spot) if _grips(world, robot) else _collect(world, robot)


def _grips(world: World, robot: Robot) -> bool:
    """Cameras take a ball for held a little too soon, and a robot that pulls then leaves it."""
    reply = world.replies.get(robot.id)
    gap = robot.position.distance(world.ball.position) - world.contact
    return robot.has_ball and not (reply and reply.has_ball is False and gap > _TOUCHING)


def _withdraw(world: World, robot: Robot) -> Intent:
    ball = world.ball.position
    if robot.position.distance(ball) < 1.6 * world.contact:
        away = (robot.position - ball).unit()
        return Intent(robot.position, robot.heading, "release", away * 0.3, 0.0)
    clear = Zones((), Capsule(ball, ball, _WITHDRAWAL))
    spot = clear.legal_target(robot.position, world.field, world.limits.radius)
    return go_to(world, robot, spot)._replace(state="withdraw")


def _carry(world: World, robot: Robot, spot: Vec) -> Intent:
    ball, field, limits = world.ball.position, world.field, world.limits
    offset = spot - ball
    if offset.length < _LAST_STRETCH:
        velocity = straight_to(offset * 0.4, limits).capped(2 * _GENTLE_SPEED)
        return Intent(spot, robot.heading, "place", velocity, 0.0, dribble=True)
    turning_room = 2 * world.contact + _WALL_ROOM
    x, y = field.half_length - _WALL_ROOM, field.wall_y - turning_room
    x = min(x, field.wall_x - turning_room)
    pull = Vec(clamp(ball.x, -x, x), clamp(ball.y, -y, y)) - ball
    if pull != ZERO:  # off the wall or out of the goal, before turning
        return Intent(spot, robot.heading, "pull", pull.unit() * _GENTLE_SPEED, 0.0, dribble=True)
    heading = robot.position.bearing(spot)
    turning = abs(wrap(heading - robot.heading)) > 0.5
    speed = min(_GENTLE_SPEED if turning else _CARRY_SPEED, 0.3 + offset.length)
    target = spot.towards(robot.position, world.contact)
    return Intent(target, heading, "carry", speed=speed, dribble=True)


def _collect(world: World, robot: Robot) -> Intent:
    """Fetch the ball from the side on which the walls leave a robot room."""
    ball, here = world.ball.position, robot.position
    need = world.limits.radius + _WALL_ROOM
    outwards = sum((way * max(need - gap, 0.0) for way, gap in _walls(world.field, ball)), ZERO)
    outwards = outwards.unit()
    start = ball + outwards * _RUN_UP
    ahead, aside = (here - ball).dot(outwards), (here - ball).cross(outwards)
    lined_up = 0 < ahead < _RUN_UP + 0.1 and abs(aside) < 0.03 + 0.1 * ahead
    if outwards != ZERO and lined_up:
        intent = fetch(world, robot)
        on_line = here.towards(ball + outwards * ahead, abs(aside)) - here
        velocity = on_line * 4.0 - outwards * min(0.1 + 2 * (ahead - world.contact), _GENTLE_SPEED)
        facing = abs(wrap(intent.heading - robot.heading)) < 0.3
        return intent._replace(velocity=velocity if facing else ZERO, dribble=True)
    detour = _round_the_posts(world, here, start)
    if detour is not None:
        return go_to(world, robot, detour)
    return fetch(world, robot) if outwards == ZERO else go_to(world, robot, start)


def _walls(field: Field, point: Vec) -> Iterator[tuple[Vec, float]]:
    """The way out from each wall that may be near a point, and the distance to it."""
    end, side = copysign(1.0, point.x), copysign(1.0, point.y)
    x, y, post = abs(point.x), abs(point.y), field.goal_width / 2
    yield Vec(0.0, -side), field.wall_y - y
    yield Vec(-end, 0.0), (field.half_length + field.goal_depth if y < post else field.wall_x) - x
    from_goal = point - Vec(end * max(x, field.half_length), side * (post + _GOAL_THICKNESS / 2))
    yield from_goal.unit(), from_goal.length - _GOAL_THICKNESS


def _round_the_posts(world: World, here: Vec, target: Vec) -> Vec | None:
    """Where to go first, if a goal's side is in the way."""
    field, room = world.field, world.limits.radius + _WALL_ROOM
    line, end = field.half_length - room, copysign(1.0, target.x)
    if abs(here.x) > line and here.x * end < 0:
        return Vec(copysign(line - room, here.x), here.y)
    deep = [point for point in (here, target) if point.x * end > line]
    if not deep:
        return None
    other = target if deep[0] is here else here
    if len(deep) == 1:  # only the part of the way that is among the posts matters
        other = deep[0].between(other, (end * line - deep[0].x) / (other.x - deep[0].x))
    low, high = sorted((deep[0].y, other.y))
    for post in (-field.goal_width / 2, field.goal_width / 2):
        if low - world.limits.radius < post < high + world.limits.radius and high - low > room / 2:
            return Vec(end * (line - room), here.y if here.x * end > line else target.y)
    return None
