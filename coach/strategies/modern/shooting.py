"""The chance that a shot or a lob scores.

Seen from the ball, each opponent casts a shadow on the goal: its own width, and as far as it can
move before the ball passes. Directions are slopes, measured from the line to the goal's middle.
"""

from math import atan2, exp, inf, sin, sqrt

import numpy as np

from coach.compiled import kernel, subkernel
from coach.model.ball_model import GRAVITY
from coach.motion.bang_bang import axis_at, norm, plan_axis, time_to_touch
from coach.skills.aiming import chip_launch
from coach.strategies.modern.kicks import (
    BALL_RADIUS,
    Point,
    ball_time,
    chance,
    turn_between,
    turn_time,
)
from coach.strategies.modern.specs import Specs, Table, state_of

_AIMS = (0.0, 0.1, -0.1, 0.2, -0.2, 0.28, -0.28, 0.34, -0.34, 0.39, -0.39, 0.43, -0.43)  # widths
_HOPS = (1.0, 0.85, 0.65)  # a lob's first hop, as a share of the way to the goal
_SOFTNESS = 0.6  # of a logistic curve that is as wide as a normal one
_MOMENTUM = 0.25  # seconds for which an opponent is taken to keep going while we get ready
_LEARNING = 0.1  # seconds of covering, after which it does not overshoot
_LOB_CLIMB = 2.5  # m/s, where the angle is free


@subkernel
def _over(margin: float, error: float) -> float:
    """The chance that a margin survives an error with this standard deviation."""
    return 1 / (1 + exp(min(-margin / (_SOFTNESS * error), 30.0)))


@subkernel
def _run(seconds: float, specs: Specs) -> float:
    """How far an opponent gets from rest."""
    ramp = min(max(seconds, 0.0), specs.their_speed / specs.their_acceleration)
    return specs.their_acceleration * ramp * (max(seconds, 0.0) - ramp / 2)


@kernel
def best_shot(
    at: Point, heading: float, delay: float, turning: float, opponents: Table, specs: Specs
) -> tuple[float, float]:
    """The chance of scoring after `delay`, and the y to aim at. `turning` weighs the turn to it."""
    depth, distance = specs.half_length - at[0], norm(specs.half_length - at[0], at[1])
    if depth < 0.02 or ball_time(specs.shot_speed, 0.0, distance, specs) == inf:
        return 0.0, 0.0
    ux, uy = depth / distance, -at[1] / distance
    facing = (heading - atan2(uy, ux)) if turning else 0.0
    wait = delay + turning * turn_time(turn_between(facing, 0.0), specs)
    coasting = min(wait * (1 - specs.covering), _MOMENTUM)
    covering, top, rate = wait * specs.covering, specs.their_speed, specs.their_acceleration

    slopes, chances = np.empty(len(_AIMS)), np.empty(len(_AIMS))
    for aim, share in enumerate(_AIMS):
        y = share * specs.goal_width
        slopes[aim] = y * ux / max(distance + y * uy, 0.01)
        room = (specs.goal_width / 2 - abs(y)) * ux - BALL_RADIUS
        chances[aim] = _over(room / distance, specs.aim_error)
    for row in range(len(opponents)):
        x, y, vx, vy = state_of(opponents, row)
        x, y = x + vx * coasting - at[0], y + vy * coasting - at[1]
        along, aside, drift = x * ux + y * uy, y * ux - x * uy, vy * ux - vx * uy
        if not 0.02 < along < distance + specs.radius or abs(aside) > 1.0 + top * covering:
            continue
        shift = 0.0
        if covering > 0:  # it has had time to make for the line, and may still be moving
            there, drift = axis_at(plan_axis(aside, drift, 0.0, top, rate), covering)
            shift = aside - there
        time = ball_time(specs.shot_speed, 0.0, min(along, distance), specs)
        keeps_goal = distance - along < specs.area_depth + 2 * specs.radius
        reach = _run(time - specs.reaction + specs.alertness, specs) * (
            1.0 if keeps_goal else specs.blocking
        )
        coast = drift * time
        if (aside - shift) * (aside - shift + coast) < 0:  # once it knows the line, it stops there
            coast -= (aside - shift + coast) * min(covering / _LEARNING, 1.0)
        centre, width = (aside - shift + coast) / along, specs.radius + BALL_RADIUS + reach
        error = specs.aim_error + (0.005 + 0.25 * reach + 0.15 * (abs(shift) + abs(coast))) / along
        for aim in range(len(_AIMS)):
            margin = abs(slopes[aim] - centre) - width / along
            if margin < 4 * error:
                chances[aim] *= _over(margin, error)
    best, best_y = 0.0, 0.0
    for aim, share in enumerate(_AIMS):
        score = chances[aim] / (1 + 0.5 * turning * min(turn_between(facing, slopes[aim]), 0.4))
        if score > best:
            best, best_y = score, share * specs.goal_width
    return best, best_y


@subkernel
def _height(along: float, forward: float, upwards: float, specs: Specs) -> tuple[float, float]:
    """A chip's height after a distance, and its standard deviation. The third hop is left out."""
    hop, slope = 2 * forward * upwards / GRAVITY, upwards / forward
    if along < hop:
        return slope * along * (1 - along / hop), 0.01 + slope * along**2 / hop * specs.chip_error
    along, second = along - hop, hop * specs.bounce * specs.first_hop_ratio
    slope *= specs.bounce / specs.first_hop_ratio
    error = 0.01 + slope * hop * specs.chip_error * max(1 - along / second, 0.0) / 2
    return slope * along * max(1 - along / second, 0.0), error


@subkernel
def rate_lob(
    at: Point, share: float, wait: float, opponents: Table, specs: Specs
) -> tuple[float, float, float]:
    """The chance of a chip at the goal's middle, and its forward and upward speeds."""
    depth, distance = specs.half_length - at[0], norm(specs.half_length - at[0], at[1])
    hardest = 0.98 * specs.hardest_chip
    forward, upwards = chip_launch(share * distance, specs.chip_angle, _LOB_CLIMB)
    if depth < 0.1 or not specs.lobs_score or hardest <= _LOB_CLIMB:
        return 0.0, forward, upwards
    if norm(forward, upwards) > hardest:
        upwards = hardest * sin(specs.chip_angle) if specs.chip_angle else _LOB_CLIMB
        forward = sqrt(hardest**2 - upwards**2)
    if ball_time(forward, upwards, distance, specs) == inf:
        return 0.0, forward, upwards
    ux, uy = depth / distance, -at[1] / distance
    height, error = _height(distance, forward, upwards, specs)
    score = _over(specs.goal_height - BALL_RADIUS - height, error)
    score *= _over((specs.goal_width / 2 * ux - BALL_RADIUS) / distance, 1.5 * specs.aim_error)
    rear = distance - specs.radius
    if specs.area_is_empty:
        rear -= min(specs.area_depth / ux, specs.area_width / 2 / max(abs(uy), 1e-6))
    for row in range(len(opponents)):
        state, clear = state_of(opponents, row), 1.0
        along = (state[0] - at[0]) * ux + (state[1] - at[1]) * uy
        along += min(state[2] * ux + state[3] * uy, 0.0) * (min(wait, 0.4) + 0.1)
        # Where it is abreast, where the ball lands, and as far back as it may go.
        for spot in (along, 2 * forward * upwards / GRAVITY, rear):
            spot = min(max(spot, specs.radius), rear)
            x, y, reach = at[0] + ux * spot, at[1] + uy * spot, specs.radius + BALL_RADIUS
            run = time_to_touch(state, x, y, reach, specs.their_speed, specs.their_acceleration)
            time = ball_time(forward, upwards, spot, specs) + wait * specs.covering
            there = chance(time - specs.reaction - run) if run else 1.0
            for rim in (-specs.radius, specs.radius):
                height, error = _height(max(spot + rim, 0.0), forward, upwards, specs)
                clear = min(clear, 1 - there * _over(specs.height - height, error))
        score *= clear
    return 0.9 * score, forward, upwards


@kernel
def best_lob(at: Point, wait: float, opponents: Table, specs: Specs) -> tuple[float, float, float]:
    best = (-1.0, 0.0, 0.0)
    for share in _HOPS:
        lob = rate_lob(at, share, wait, opponents, specs)
        if lob[0] > 1.1 * best[0]:
            best = lob
    return best
