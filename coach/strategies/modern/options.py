"""Searching the field for the best pass, carry and place to support from."""

from math import atan2, cos, erf, inf, pi, sin, sqrt

import numpy as np

from coach.compiled import kernel, subkernel
from coach.motion.bang_bang import State, norm, time_to_reach, time_to_touch
from coach.skills.aiming import chip_launch
from coach.strategies.modern.kicks import (
    Point,
    chance,
    flat_speed,
    kicked,
    race,
    turn_between,
    turn_time,
)
from coach.strategies.modern.rating import (
    loss_value,
    possession_value,
    reception_value,
    value_after,
)
from coach.strategies.modern.specs import Specs, Table, fill, playable, state_of

_SOFT_ARRIVAL = 1.1  # m/s at the receiver of a through ball
_CHIP_TOLERANCE = 0.3  # the share of its length by which a chip may be off and still be received
_CARRY_TRUST = 0.5  # in the shot that a carry seems to open
_CATCH_SHARE = 0.8  # of the speed that the receiver's dribbler catches
_SHORTEST_PASS = 5.0  # robot radii
_LONGEST_WARNING = 0.1  # seconds: until the pass is played, they must cover the carrier's shot
_GOLDEN = (0.7548776662, 0.5698402910)  # steps that spread samples evenly over a square

Rated = tuple[float, float, float]  # a score, and the option's two figures


@subkernel
def _better(first: Rated, second: Rated) -> Rated:
    return second if second[0] > first[0] else first


@kernel
def rate_pass(
    ball: Point, point: Point, turn: float, ready: float, opponents: Table, specs: Specs
) -> Rated:
    """The score, speed and chip of the best kick to a point where a mate is after `ready`."""
    best = (0.0, 0.0, 0.0)
    distance = norm(point[0] - ball[0], point[1] - ball[1])
    if distance < _SHORTEST_PASS * specs.radius:
        return best
    firm = min(specs.pass_speed, _CATCH_SHARE * specs.catch_speed)
    forward, upwards = chip_launch(distance / specs.chip_reach, specs.chip_angle, specs.chip_climb)
    share = min(0.98 * specs.hardest_chip / norm(forward, upwards), 1.0)  # then it rolls the rest
    forward, upwards = share * forward, share * upwards
    lands_well = erf(_CHIP_TOLERANCE / (sqrt(2) * specs.chip_error))
    lost, surest = loss_value(0.5 * (ball[0] + point[0]), specs), 0.05
    for speed, chip, trust in (
        (flat_speed(distance, firm, specs), 0.0, 0.95),
        (flat_speed(distance, _SOFT_ARRIVAL, specs), 0.0, 0.9),
        (forward, upwards, specs.chip_trust * lands_well),
    ):
        if not speed or surest > 0.85 * trust:
            continue
        slowest = speed if chip else speed * (1 - specs.speed_error)
        time, left = kicked(slowest, chip, distance, specs)
        if time == inf:
            continue
        caught = min(specs.catch_speed / max(left, 1e-6), 1.0) ** 4
        arrives = trust * caught * chance((turn + time - ready) / 2)
        if arrives > surest:
            arrives *= chance(race(ball, point, slowest, chip, turn / 2, opponents, specs))
        if arrives > surest:
            warning = min(turn / 2, _LONGEST_WARNING)
            value = reception_value(point, ball, time + warning, opponents, specs)
            best, surest = _better(best, (lost + arrives * (value - lost), speed, chip)), arrives
    return best


@kernel
def pass_options(
    ball: Point,
    heading: float,
    mate: State,
    hint: Point,
    turn: float,
    opponents: Table,
    specs: Specs,
) -> Table:
    """Rows of score, x, y, speed and chip: to `hint`, to where the mate can stop, and round it."""
    rows = np.empty((8, 5))
    braking = norm(mate[2], mate[3]) / (2 * specs.acceleration)
    sx, sy = mate[0] + mate[2] * braking, mate[1] + mate[3] * braking
    for index in range(len(rows)):
        ring = 0.0 if index == 1 else specs.top_speed * (0.15 if index % 2 else 0.35)
        angle = turn + index * pi / 3
        x, y = hint if index == 0 else (sx + ring * cos(angle), sy + ring * sin(angle))
        score = speed = chip = 0.0
        if playable(x, y, 1.5 * specs.radius, 2.2 * specs.radius, specs):
            ready = time_to_reach(mate, x, y, specs.top_speed, specs.acceleration)
            ready += min(ready, specs.settling)
            turning = turn_time(turn_between(heading, atan2(y - ball[1], x - ball[0])), specs)
            score, speed, chip = rate_pass(ball, (x, y), turning, ready, opponents, specs)
        fill(rows, index, (score, x, y, speed, chip))
    return rows


@kernel
def best_carry(
    carrier: State,
    ball: Point,
    last: Point,
    limit: float,
    turn: float,
    opponents: Table,
    specs: Specs,
) -> Rated:
    """The best place to take the ball, at most `limit` away: its gain over losing it, x and y."""
    best, top, rate = (0.0, carrier[0], carrier[1]), specs.top_speed, specs.acceleration
    theirs = specs.their_speed, specs.their_acceleration
    for index in range(-1, 12):
        length = min(specs.top_speed * (0.25, 0.5, 0.9)[index % 3], limit)
        angle = turn + index * pi / 6
        x, y = ball[0] + length * cos(angle), ball[1] + length * sin(angle)
        if index < 0:
            x, y = last
        elif x > 0 and not playable(x, y, 0.0, 0.0, specs) and abs(y) < specs.area_width / 2:
            x = min(x, specs.half_length - specs.area_depth - 0.02)  # as near as is allowed
        if not playable(x, y, 1.5 * specs.radius, 0.015, specs):
            continue
        time = time_to_touch(carrier, x, y, specs.contact, top, rate)
        safe = 1.0
        for row in range(len(opponents)):
            for share in (0.5, 1.0):
                px, py = ball[0] + (x - ball[0]) * share, ball[1] + (y - ball[1]) * share
                cut = time_to_touch(state_of(opponents, row), px, py, specs.contact, *theirs)
                safe = min(safe, chance((cut - time * share - specs.wariness) / 3))
        # A carrier is easier to follow than a pass.
        base = possession_value((x, y), opponents, specs)
        shot = value_after((x, y), 2 * time + 0.3, 0.0, opponents, specs) - base
        gain = base + _CARRY_TRUST * shot - loss_value(ball[0], specs)
        score = (0.15 + 0.85 * safe) * gain * (1.12 if index < 0 else 1.0)
        best = _better(best, (score, x, y))
    return best


@subkernel
def _too_late(point: Point, ball: Point, opponents: Table, specs: Specs) -> float:
    """The chance that a robot here could not block the shot, if they won the ball now."""
    theirs, soonest = (specs.their_speed, specs.their_acceleration), inf
    for row in range(len(opponents)):
        soonest = min(
            soonest, time_to_touch(state_of(opponents, row), *ball, specs.contact, *theirs)
        )
    dx, dy = -specs.half_length - ball[0], -ball[1]
    share = ((point[0] - ball[0]) * dx + (point[1] - ball[1]) * dy) / max(dx * dx + dy * dy, 1e-6)
    share = min(max(share, 0.3), 0.7)
    way = norm(ball[0] + share * dx - point[0], ball[1] + share * dy - point[1])
    return chance((way / specs.top_speed - soonest) / 4)


@kernel
def rate_support(point: Point, ball: Point, taken: Table, opponents: Table, specs: Specs) -> float:
    """How good a place is to wait for a pass in, apart from the places that mates have taken."""
    x, y = point
    if not playable(x, y, 2 * specs.radius, 2.5 * specs.radius, specs):
        return 0.0
    score = rate_pass(ball, point, 0.0, 0.0, opponents, specs)[0]
    score = max(score - loss_value(ball[0], specs), 0.0)
    score += 0.25 * possession_value(point, opponents, specs)
    spacing = specs.spacing * specs.half_width
    score *= min(norm(x - ball[0], y - ball[1]) / spacing, 1.0) ** 2
    for row in range(len(taken)):
        score *= min(norm(x - taken[row, 0], y - taken[row, 1]) / (1.3 * spacing), 1.0)
    if specs.exposure:
        score *= 1 - specs.exposure * _too_late(point, ball, opponents, specs)
    # Keep out of the way of the carrier's own shot.
    gx, gy = specs.half_length - ball[0], -ball[1]
    aside = abs((x - ball[0]) * gy - (y - ball[1]) * gx) / max(norm(gx, gy), 1e-6)
    return score * (min(aside / (4 * specs.radius), 1.0) if x > ball[0] else 1.0)


@kernel
def best_support(
    robot: Point, last: Point, ball: Point, tick: int, taken: Table, opponents: Table, specs: Specs
) -> Point:
    """The better of the last choice, some points near it, and some from all over the field."""
    best = (-1.0, last[0], last[1])
    for index in range(-1, 14):
        u, v = (tick * 14 + index) * _GOLDEN[0] % 1, (tick * 14 + index) * _GOLDEN[1] % 1
        if index < 0:
            x, y = last
        elif index < 4:
            x, y = last[0] + (u - 0.5) * 3 * specs.radius, last[1] + (v - 0.5) * 3 * specs.radius
        else:
            rear = min(ball[0] - (0.2 + 0.6 * specs.exposure) * specs.half_length, 0.0)
            x, y = rear + u * (specs.half_length - rear), (2 * v - 1) * specs.half_width
        way = norm(x - robot[0], y - robot[1]) / specs.top_speed
        score = rate_support((x, y), ball, taken, opponents, specs) / (1 + 0.25 * way)
        best = _better(best, (score * (1.15 if index < 0 else 1.1 if index < 4 else 1.0), x, y))
    return best[1], best[2]


def rating_map(ball: Point, opponents: Table, specs: Specs, x: Table, y: Table) -> Table:
    """The support rating at every point of a grid, for the field view."""
    nobody = np.zeros((0, 2))
    points = zip(x.ravel().tolist(), y.ravel().tolist(), strict=True)
    scores = [rate_support(point, ball, nobody, opponents, specs) for point in points]
    return np.reshape(scores, x.shape)
