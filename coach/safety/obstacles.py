"""What a robot may be touching, which excuses it for not moving as told."""

from collections.abc import Iterable
from math import copysign

from coach.model.geometry import Vec, clamp
from coach.model.scene import Robot
from coach.settings import Settings

_GAP = 0.08  # metres between rims that still count as touching: the ball fits in it


def touching(robot: Robot, robots: Iterable[Robot], settings: Settings) -> list[Vec]:
    """The way from a robot to each robot, wall and goal that it may touch."""
    field, at = settings.field, robot.position
    reach = settings.team(robot.team).robots.radius + _GAP
    ways = [
        other.position - at
        for other in robots
        if at.distance(other.position) < reach + settings.team(other.team).robots.radius
        and (other.team, other.id) != (robot.team, robot.id)
    ]
    x, y = abs(at.x), abs(at.y)
    end, side = field.wall_x - x, field.wall_y - y
    if x < field.half_length - field.corner_cut - reach and side > reach:
        return ways
    back, post = field.half_length + field.goal_depth, field.goal_width / 2
    corner = (end + side - field.corner_cut) / 2
    walls = (
        Vec(end, 0.0),
        Vec(0.0, side),
        Vec(corner, corner),
        Vec(clamp(x, field.half_length, back) - x, post - y),
        Vec(back - x, min(y, post) - y),
    )
    sign_x, sign_y = copysign(1, at.x), copysign(1, at.y)
    return ways + [Vec(way.x * sign_x, way.y * sign_y) for way in walls if way.length < reach]
