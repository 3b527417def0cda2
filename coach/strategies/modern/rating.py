"""What a place is worth, in goals: with the ball, with a pass on its way there, or without."""

from math import atan2, inf

from coach.compiled import subkernel
from coach.motion.bang_bang import norm
from coach.strategies.modern.kicks import Point, turn_between, turn_time
from coach.strategies.modern.shooting import best_shot, rate_lob
from coach.strategies.modern.specs import Specs, Table

ONE_TOUCH_ANGLE = 1.15  # at most, between where the ball comes from and where it is sent
_WIDE_OPEN = 0.5  # radians
_WIDEST = 1.2  # radians from the goal's axis, beyond which a pass back gains nothing


@subkernel
def loss_value(x: float, specs: Specs) -> float:
    """What is left when the ball is lost: the further from our goal, the more."""
    return specs.territory * (0.5 + 0.5 * x / specs.half_length)


@subkernel
def possession_value(at: Point, opponents: Table, specs: Specs) -> float:
    """The worth of simply having the ball here: near their goal, with room, off the lines."""
    nearness = 1 - min(norm(specs.half_length - at[0], at[1]) / (2.2 * specs.half_length), 1.0)
    nearest = inf
    for row in range(len(opponents)):
        nearest = min(nearest, norm(opponents[row, 0] - at[0], opponents[row, 1] - at[1]))
    room = min(max(nearest - 2 * specs.radius, 0.0) / (0.4 * specs.their_speed), 1.0)
    edge = min(specs.half_length - abs(at[0]), specs.half_width - abs(at[1]))
    depth = specs.half_length - at[0]
    opening = specs.goal_width * depth / max(depth**2 + at[1] ** 2, 0.01)  # the goal's angle
    # From beside the goal, a pass back makes the defenders run furthest.
    cut_back = specs.crossing * nearness**2 * min(atan2(abs(at[1]), depth), _WIDEST)
    promise = 0.4 * nearness**2 + 0.6 * max(min(opening / _WIDE_OPEN, 1.0), cut_back)
    base = specs.possession + specs.progress * promise
    base *= (0.5 + 0.5 * room) * min(0.6 + edge / (8 * specs.radius), 1.0)
    return loss_value(at[0], specs) + base


@subkernel
def value_after(at: Point, delay: float, turn: float, opponents: Table, specs: Specs) -> float:
    """The worth of having the ball here after `delay`, and facing the goal `turn` later."""
    shot = best_shot(at, 0.0, delay + turn, 0.0, opponents, specs)[0]
    if specs.lobs_score:
        shot = max(shot, 0.7 * rate_lob(at, 1.0, delay + turn, opponents, specs)[0])
    base = possession_value(at, opponents, specs)
    return base + (0.85 - base) * shot


@subkernel
def reception_value(
    at: Point, source: Point, delay: float, opponents: Table, specs: Specs
) -> float:
    """The worth of a ball that arrives here from `source` after `delay`."""
    facing = atan2(source[1] - at[1], source[0] - at[0])
    angle = turn_between(facing, atan2(-at[1], specs.half_length - at[0]))
    turn = 0.1 + turn_time(angle, specs) if angle > ONE_TOUCH_ANGLE else 0.0
    return value_after(at, delay, turn, opponents, specs)
