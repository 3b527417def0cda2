"""Sharing out our goal: each blocker hides the part by one post, and the keeper what is left."""

from math import exp

from coach.compiled import kernel, subkernel
from coach.motion.bang_bang import State, norm
from coach.skills.keeping import way_out
from coach.strategies.modern.kicks import Point
from coach.strategies.modern.specs import Specs, Table

_AREA_ROOM = 0.05
_NEAREST = 0.3  # metres from the threat, for a blocker that steps out
_SAMPLES = 9
_HIDDEN = 0.15  # how much a hidden part of the goal still counts: its blocker may be beaten

subkernel(way_out)


@subkernel
def _spot(x: float, y: float, side: float, apart: float, advance: float, specs: Specs) -> Point:
    radius, half, depth = specs.radius, specs.goal_width / 2, max(x + specs.half_length, 0.05)
    slack = radius + _AREA_ROOM
    box = max(specs.area_depth, 2 * radius) + slack, max(specs.area_width / 2, half) + slack
    to_left, to_right = norm(depth, y - half), norm(depth, y + half)
    cover = bisector = half * (to_right - to_left) / (to_left + to_right)  # it halves the angle
    distance = norm(depth, y - cover)
    gap = distance - way_out(cover, depth / distance, (y - cover) / distance, *box)
    gap -= advance * max(gap - _NEAREST, 0.0)
    # Half the width of its shadow, along the goal line.
    shadow = radius * distance / max(gap, 2 * radius) * distance / depth
    cover += side * min(max(half - side * cover - shadow, 0.0), half)
    distance = norm(depth, y - cover)
    dx, dy = depth / distance, (y - cover) / distance
    way = max(way_out(cover, dx, dy, *box), distance - gap)
    # Two blockers of one threat need room beside each other.
    spot_x, spot_y = dx * way - specs.half_length, cover + dy * way
    spare = abs(cover - bisector) * dx * max(gap, 0.0) / distance
    shift = side * max(apart - spare, 0.0)
    return spot_x - dy * shift, spot_y + dx * shift


@kernel
def blocking_spot(threat: State, side: float, apart: float, advance: float, specs: Specs) -> State:
    """The place that hides the post on one `side` from a moving threat, and its velocity.

    It is at least `apart` from the line to the goal's middle, and a share `advance` of the way out.
    """
    x, y = _spot(threat[0], threat[1], side, apart, advance, specs)
    soon = _spot(
        threat[0] + threat[2] / 10, threat[1] + threat[3] / 10, side, apart, advance, specs
    )
    return x, y, (soon[0] - x) * 10, (soon[1] - y) * 10


@kernel
def open_part(threat: Point, ours: Table, specs: Specs) -> float:
    """The y in the middle of what our outfield robots leave open of the goal."""
    depth, total, moment = max(threat[0] + specs.half_length, 0.05), 0.0, 0.0
    for sample in range(_SAMPLES):
        y = specs.goal_width * ((sample + 0.5) / _SAMPLES - 0.5)
        distance = norm(depth, y - threat[1])
        ux, uy, openness = -depth / distance, (y - threat[1]) / distance, 1.0
        for row in range(len(ours)):
            dx, dy = ours[row, 0] - threat[0], ours[row, 1] - threat[1]
            if 0 < dx * ux + dy * uy < distance - specs.area_depth - specs.radius / 2:
                margin = abs(dx * uy - dy * ux) - specs.radius
                openness = min(openness, 1 / (1 + exp(min(-margin / 0.015, 30.0))))
        weight = (_HIDDEN + openness) / distance**2  # the angle that this part fills
        total, moment = total + weight, moment + weight * y
    return moment / total
