"""Where to kick, so that the ball meets no robot and rebounds into no goal or corner."""

from math import copysign
from typing import NamedTuple

from coach.model.geometry import Vec, clamp
from coach.model.scene import Robot
from coach.model.world import World

_LANES = 5  # on each side of the goals
_ROOM = 0.25  # from posts and touch lines, and for the robot behind the ball
_CLEARANCE = 0.15
_LONGEST_RUN = 4.0  # enough of any roll to tell the rest


class Lane(NamedTuple):
    tee: Vec
    end: Vec


def clear_lane(world: World, robot: Robot, run: float) -> Lane | None:
    """The free lane along the field that is nearest the ball, `run` metres long if possible."""
    field, ball = world.field, world.ball.position
    run = min(run, 0.75 * field.length, _LONGEST_RUN)
    way = -copysign(1.0, ball.x)
    x = way * clamp(way * ball.x, _ROOM - field.half_length, field.half_length - run)
    inner, outer = field.goal_width / 2 + _ROOM, field.half_width - _ROOM
    lanes = [
        Lane(Vec(x, y), Vec(way * field.half_length, y))
        for index in range(_LANES)
        for side in (1, -1)
        for y in [side * (inner + (outer - inner) * index / (_LANES - 1))]
    ]
    clear = [lane for lane in lanes if world.lane_is_open(*lane, robot, margin=_CLEARANCE)]
    return min(clear, key=lambda lane: lane.tee.distance(ball), default=None)


def clear_pass(world: World, pair: tuple[int, int], length: float) -> Vec | None:
    """A direction from the ball in which two of our robots have room for a pass."""
    ball, field, radius = world.ball.position, world.field, world.limits.radius
    users = [robot for robot in world.ours if robot.id in pair]
    margin = 2 * radius - world.settings.ball.radius
    inwards = Vec(-copysign(1.0, ball.x), -ball.y / field.half_width / 2).unit()
    for turn in (0.0, 0.3, -0.3, 0.6, -0.6, 0.9, -0.9):
        way = inwards.rotated(turn)
        end = ball + way * length
        if world.lane_is_open(ball, end, *users, margin=margin) and field.contains(end, -radius):
            return way
    return None
