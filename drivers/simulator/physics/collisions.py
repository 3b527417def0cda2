"""Keeping robots, the ball and the walls out of each other."""

from collections.abc import Sequence
from math import inf

from drivers.simulator.physics.ball import STILL, Vector, deflect, rebound
from drivers.simulator.physics.jit import inlined
from drivers.simulator.physics.kicker import face_bounce
from drivers.simulator.physics.shapes import (
    Overlap,
    clear_of_walls,
    goal_overlap,
    length,
    robot_overlap,
    wall_overlap,
)
from drivers.simulator.physics.state import BallState, Body, Params

_WALL_GRIP = 1.0
_ROBOT_GRIP = 0.8
_GIVE = 0.002  # how far a trapped ball is squeezed before it stops a robot
_TOP_SLOPE, _TOP_RISE = 0.28, 0.96  # tops are domed, so that the ball never stays on one


@inlined
def collide_robots(robots: Sequence[Body], params: Params) -> None:
    for index, robot in enumerate(robots):
        if not robot.present:
            continue
        for earlier in range(index):
            other = robots[earlier]
            dx, dy, reach = other.x - robot.x, other.y - robot.y, robot.radius + other.radius
            if dx * dx + dy * dy < reach * reach and other.present:
                distance = length(dx, dy)
                nx, ny = (dx / distance, dy / distance) if distance > 0 else (1.0, 0.0)
                _separate(robot, other, (reach - distance, nx, ny))
    open_goals = params.wall_x > params.half_length
    for robot in robots:
        if not clear_of_walls(params, robot.x, robot.y, robot.radius):
            _block(robot, goal_overlap(params, robot.x, robot.y, robot.radius))
            for _ in range(2):  # a corner has two walls
                _block(robot, wall_overlap(params, robot.x, robot.y, robot.radius, open_goals))


@inlined
def collide_ball(robots: Sequence[Body], ball: BallState, params: Params) -> None:
    last = -1
    for index, robot in enumerate(robots):
        overlap = _ball_overlap(robot, ball, params)
        if overlap[0] > 0:
            _meet_robot(robot, ball, params, overlap)
            last = index

    walled_in = False
    if not clear_of_walls(params, ball.x, ball.y, params.ball_radius):
        overlap = goal_overlap(params, ball.x, ball.y, params.ball_radius)
        if overlap[0] > 0 and ball.z < params.goal_height:
            _bounce(
                ball, params, overlap, params.goal_height, STILL, params.wall_bounce, _WALL_GRIP
            )
            walled_in = True
        for _ in range(2):
            overlap = wall_overlap(params, ball.x, ball.y, params.ball_radius, True)
            if overlap[0] > 0:
                _bounce(ball, params, overlap, inf, STILL, params.wall_bounce, _WALL_GRIP)
                walled_in = True
    if last >= 0:
        _resist_squeezing(robots, ball, params, last, walled_in)


@inlined
def _meet_robot(robot: Body, ball: BallState, params: Params, overlap: Overlap) -> None:
    dx, dy = ball.x - robot.x, ball.y - robot.y
    rim = 1 - params.ball_radius / max(length(dx, dy), params.ball_radius)
    surface = (robot.vx - robot.spin * dy * rim, robot.vy + robot.spin * dx * rim, 0.0)
    fastest = max(length(ball.vx, ball.vy), length(robot.vx, robot.vy))
    bounce = face_bounce(robot, ball, params)
    if _bounce(ball, params, overlap, robot.height, surface, bounce, _ROBOT_GRIP):
        deflect(ball, params)
        speed = length(ball.vx, ball.vy)
        if params.clean_contacts and speed > fastest:
            ball.vx, ball.vy = ball.vx * fastest / speed, ball.vy * fastest / speed


@inlined
def _resist_squeezing(
    robots: Sequence[Body], ball: BallState, params: Params, last: int, walled_in: bool
) -> None:
    """Stop or separate the robots that squeeze the ball against a wall or each other."""
    for index, robot in enumerate(robots):
        depth, nx, ny = _ball_overlap(robot, ball, params)
        depth -= _GIVE
        if depth <= 0 or robot.height - ball.z < depth + _GIVE:
            continue
        if walled_in:
            _block(robot, (depth, -nx, -ny))
        elif index != last:
            _separate(robot, robots[last], (depth, nx, ny))
            ball.x += nx * depth / 2
            ball.y += ny * depth / 2


@inlined
def _ball_overlap(robot: Body, ball: BallState, params: Params) -> Overlap:
    dx, dy, reach = ball.x - robot.x, ball.y - robot.y, robot.radius + params.ball_radius
    if dx * dx + dy * dy > reach * reach or ball.z >= robot.height or not robot.present:
        return 0.0, 0.0, 0.0
    return robot_overlap(robot, dx, dy, params.ball_radius)


@inlined
def _bounce(
    ball: BallState,
    params: Params,
    overlap: Overlap,
    height: float,
    surface: Vector,
    bounce: float,
    grip: float,
) -> bool:
    """Put the ball back outside an obstacle, beside it or on top, and let it rebound."""
    depth, nx, ny = overlap
    if height - ball.z < depth and ball.z > height / 2:
        ball.z = height
        normal = (nx * _TOP_SLOPE, ny * _TOP_SLOPE, _TOP_RISE)
        return rebound(ball, params, normal, surface, params.floor_bounce, 0.0)
    ball.x += nx * depth
    ball.y += ny * depth
    return rebound(ball, params, (nx, ny, 0.0), surface, bounce, grip * params.impact_grip)


@inlined
def _separate(robot: Body, other: Body, overlap: Overlap) -> None:
    """Separate two robots of equal mass, without a bounce. The direction points at `other`."""
    depth, nx, ny = overlap
    closing = max((robot.vx - other.vx) * nx + (robot.vy - other.vy) * ny, 0.0)
    _shove(robot, -nx, -ny, depth / 2, closing / 2)
    _shove(other, nx, ny, depth / 2, closing / 2)


@inlined
def _block(robot: Body, overlap: Overlap) -> None:
    """Stop a robot at something that does not give."""
    depth, nx, ny = overlap
    if depth > 0:
        _shove(robot, nx, ny, depth, max(-(robot.vx * nx + robot.vy * ny), 0.0))


@inlined
def _shove(robot: Body, nx: float, ny: float, distance: float, speed: float) -> None:
    robot.x += nx * distance
    robot.y += ny * distance
    robot.vx += nx * speed
    robot.vy += ny * speed
