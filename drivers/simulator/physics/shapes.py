"""How far a disc reaches into a wall or a robot, and which way is out."""

from math import copysign, inf, sqrt

from drivers.simulator.physics.jit import subkernel
from drivers.simulator.physics.state import Body, Laws

Overlap = tuple[float, float, float]  # depth (negative when clear), then the outward direction

GOAL_THICKNESS = 0.02
DIAGONAL = sqrt(0.5)


@subkernel
def length(x: float, y: float) -> float:
    """Several times as fast as `hypot`."""
    return sqrt(x * x + y * y)


@subkernel
def robot_overlap(robot: Body, dx: float, dy: float, radius: float) -> Overlap:
    """For a disc at (dx, dy) from the centre of a round robot with a flat front."""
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


@subkernel
def fence_overlap(laws: Laws, x: float, y: float, radius: float, open_goals: bool) -> Overlap:
    """For the walls around the field, which no ball clears. A deep goal is a recess in them."""
    end, side = laws.half_length + laws.margin, laws.half_width + laws.margin
    far, wide = abs(x), abs(y)
    deepest = _deeper(
        (wide + radius - side, 0.0, -1.0),
        ((far + wide - end - side + laws.corner_cut) * DIAGONAL + radius, -DIAGONAL, -DIAGONAL),
    )
    if open_goals and laws.goal_depth > laws.margin:
        deepest = _deeper(
            deepest, _box_overlap(far, wide, radius, end, inf, laws.goal_half_width, inf)
        )
        end = laws.half_length + laws.goal_depth
    depth, out_x, out_y = _deeper(deepest, (far + radius - end, -1.0, 0.0))
    return depth, out_x * copysign(1.0, x), out_y * copysign(1.0, y)


@subkernel
def goal_overlap(laws: Laws, x: float, y: float, radius: float) -> Overlap:
    """For a goal's back and its sides, which run on to the wall behind it."""
    far, wide = abs(x), abs(y)
    post, back = laws.goal_half_width, laws.half_length + laws.goal_depth
    depth, out_x, out_y = _deeper(
        _box_overlap(far, wide, radius, laws.half_length, inf, post, post + GOAL_THICKNESS),
        _box_overlap(far, wide, radius, back, back + GOAL_THICKNESS, -post, post),
    )
    return depth, out_x * copysign(1.0, x), out_y * copysign(1.0, y)


@subkernel
def clear_of_walls(laws: Laws, x: float, y: float, radius: float) -> bool:
    """A quick test that spares most bodies the exact ones."""
    reach = radius + laws.corner_cut
    return abs(x) + reach < laws.half_length and abs(y) + reach < laws.half_width + laws.margin


@subkernel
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


@subkernel
def _deeper(first: Overlap, second: Overlap) -> Overlap:
    return first if first[0] >= second[0] else second
