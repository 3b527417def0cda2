"""How far a disc reaches into a wall or a robot, and which way is out."""

from math import copysign, inf, sqrt

from drivers.simulator.physics.jit import inlined
from drivers.simulator.physics.state import Body, Params

Overlap = tuple[float, float, float]  # depth (negative when clear), then the outward direction

GOAL_THICKNESS = 0.02
DIAGONAL = sqrt(0.5)


@inlined
def length(x: float, y: float) -> float:
    """The same as `hypot`, several times as fast."""
    return sqrt(x * x + y * y)


@inlined
def robot_overlap(robot: Body, dx: float, dy: float, radius: float) -> Overlap:
    """The overlap of a disc at (dx, dy) from the centre of a round robot with a flat front."""
    ahead, aside = dx * robot.cos + dy * robot.sin, dy * robot.cos - dx * robot.sin
    distance = length(dx, dy)
    half_face = sqrt(robot.radius**2 - robot.front**2)
    if distance > 0 and ahead * robot.radius < robot.front * distance:
        if abs(aside) > half_face or robot.radius - distance < robot.front - ahead:
            return robot.radius + radius - distance, dx / distance, dy / distance
    elif abs(aside) > half_face:
        ahead, aside = ahead - robot.front, aside - copysign(half_face, aside)
        distance = length(ahead, aside)
        dx, dy = ahead * robot.cos - aside * robot.sin, ahead * robot.sin + aside * robot.cos
        return radius - distance, dx / distance, dy / distance
    return robot.front + radius - ahead, robot.cos, robot.sin


@inlined
def wall_overlap(params: Params, x: float, y: float, radius: float, open_goals: bool) -> Overlap:
    """The overlap with the outer walls, which no ball clears. A deep goal is a recess."""
    end, side = params.wall_x, params.wall_y
    far, wide = abs(x), abs(y)
    deepest = _deeper(
        (wide + radius - side, 0.0, -1.0),
        ((far + wide - end - side + params.corner_cut) * DIAGONAL + radius, -DIAGONAL, -DIAGONAL),
    )
    if open_goals and params.half_length + params.goal_depth > end:
        deepest = _deeper(
            deepest, _box_overlap(far, wide, radius, end, inf, params.goal_half_width, inf)
        )
        end = params.half_length + params.goal_depth
    depth, out_x, out_y = _deeper(deepest, (far + radius - end, -1.0, 0.0))
    return depth, out_x * copysign(1.0, x), out_y * copysign(1.0, y)


@inlined
def goal_overlap(params: Params, x: float, y: float, radius: float) -> Overlap:
    """The overlap with a goal's back and its sides, which run on to the wall behind it."""
    far, wide = abs(x), abs(y)
    post, back = params.goal_half_width, params.half_length + params.goal_depth
    depth, out_x, out_y = _deeper(
        _box_overlap(far, wide, radius, params.half_length, inf, post, post + GOAL_THICKNESS),
        _box_overlap(far, wide, radius, back, back + GOAL_THICKNESS, -post, post),
    )
    return depth, out_x * copysign(1.0, x), out_y * copysign(1.0, y)


@inlined
def clear_of_walls(params: Params, x: float, y: float, radius: float) -> bool:
    """Whether a disc is so far from all walls that the exact tests can be skipped."""
    reach = radius + params.corner_cut
    return abs(x) + reach < params.half_length and abs(y) + reach < params.wall_y


@inlined
def _box_overlap(
    x: float, y: float, radius: float, left: float, right: float, low: float, high: float
) -> Overlap:
    dx, dy = x - min(max(x, left), right), y - min(max(y, low), high)
    distance = length(dx, dy)
    if distance > 0:
        return radius - distance, dx / distance, dy / distance
    to_end, to_side = min(x - left, right - x), min(y - low, high - y)
    if to_end < to_side:
        return to_end + radius, -1.0 if x - left < right - x else 1.0, 0.0
    return to_side + radius, 0.0, -1.0 if y - low < high - y else 1.0


@inlined
def _deeper(first: Overlap, second: Overlap) -> Overlap:
    return first if first[0] >= second[0] else second
