"""How likely a kick is to get through, and how good a place is to have the ball in.

Every rating rests on one race: the ball along its lane against each opponent running to cut it.
"""

from math import atan2, exp, inf, pi, sqrt

from coach.compiled import kernel
from coach.model.ball_model import GRAVITY, time_above
from coach.model.ball_travel import travel
from coach.motion.bang_bang import norm, time_to_touch
from coach.strategies.modern.specs import Specs, Table, state_of

Point = tuple[float, float]

ONE_TOUCH_ANGLE = 1.15  # at most, between where the ball comes from and where it is sent
_RACE_SPREAD = 0.05  # seconds by which a race must be won to be three times likelier than not
_SURE = 5 * _RACE_SPREAD
_BALL_RADIUS = 0.025
_AIMS = (0.0, 0.2, -0.2, 0.35, -0.35)  # shares of the goal's width
_travel = kernel(travel)
_time_above = kernel(time_above)


@kernel
def chance(margin: float) -> float:
    """From the time by which a race is won to a probability."""
    return 1 / (1 + exp(min(-margin / _RACE_SPREAD, 30.0)))


@kernel
def turn_between(first: float, second: float) -> float:
    return abs((second - first + pi) % (2 * pi) - pi)


@kernel
def turn_time(angle: float, specs: Specs) -> float:
    return angle / specs.turn_rate + min(0.5 * angle, 0.15)


@kernel
def kicked(speed: float, chip: float, distance: float, specs: Specs) -> tuple[float, float]:
    """When a kicked ball has gone a distance, and its speed then."""
    lost = speed * (1 - (specs.first_hop_ratio if chip else specs.roll_ratio))
    slowing = specs.slide_deceleration, specs.roll_deceleration
    return _travel(distance, speed, lost, 2 * chip / GRAVITY, *slowing)


@kernel
def ball_time(speed: float, chip: float, distance: float, specs: Specs) -> float:
    return kicked(speed, chip, distance, specs)[0]


@kernel
def race(
    start: Point,
    end: Point,
    speed: float,
    chip: float,
    delay: float,
    opponents: Table,
    specs: Specs,
) -> float:
    """The least time by which the ball beats every opponent, if it is kicked after `delay`."""
    length = max(norm(end[0] - start[0], end[1] - start[1]), 1e-6)
    ux, uy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    rises, falls = _time_above(specs.height, chip)
    # A chip that falls short of its length may not clear a robot near its landing.
    over_from, over_to = rises * speed, falls * speed * (1 - specs.chip_error / 2)
    over_from, over_to = over_from - specs.radius, over_to + specs.radius
    reach, head_start = specs.radius + _BALL_RADIUS, delay * specs.anticipation - specs.reaction
    open_length, top, rate = length, specs.their_speed, specs.their_acceleration
    if specs.area_is_empty and end[0] >= specs.half_length:
        inside = min(specs.area_depth / max(ux, 1e-6), specs.area_width / 2 / max(abs(uy), 1e-6))
        open_length = max(length - inside, 0.0)
    least, whole_way = inf, ball_time(speed, chip, open_length, specs)
    for row in range(len(opponents)):
        x, y, vx, vy = state_of(opponents, row)
        along = (x - start[0]) * ux + (y - start[1]) * uy
        aside = abs((x - start[0]) * uy - (y - start[1]) * ux)
        if aside - reach > top * (min(least, _SURE) + whole_way + head_start):
            continue
        # Where it is abreast, and further on, where it has longer to get there.
        for spot in (along, along + 0.5 * aside + 0.05, open_length):
            spot = min(max(spot, specs.radius), open_length)
            if over_from + 2 * specs.radius < spot < over_to - 2 * specs.radius:
                spot = min(over_to, open_length)
            time = ball_time(speed, chip, spot, specs)
            px, py = start[0] + ux * spot, start[1] + uy * spot
            gap = norm(px - x, py - y) - reach
            if gap > top * (min(least, _SURE) + time + head_start):
                continue
            if gap < 0 and norm(px - x - vx * time, py - y - vy * time) < reach:
                least = min(least, -0.12 + gap - time / 4)
            else:
                run = time_to_touch((x, y, vx, vy), px, py, reach, top, rate)
                least = min(least, _softened(run - time - head_start, gap))
    return least


@kernel
def _softened(margin: float, gap: float) -> float:
    """A race's margin, capped where the lane shaves a robot, and bounded where it is lost."""
    return min(margin, 4 * gap) if margin > 0 else -0.12 * (1 - exp(margin / 0.2))


@kernel
def best_shot(
    at: Point, heading: float, delay: float, turning: float, opponents: Table, specs: Specs
) -> tuple[float, float]:
    """The chance of scoring and the y to aim at. `turning` weighs the time to turn to it."""
    best, best_y = 0.0, 0.0
    depth = specs.half_length - at[0]
    if depth < 0.02:
        return best, best_y
    for share in _AIMS:
        y = share * specs.goal_width
        distance = norm(depth, y - at[1])
        room = ((0.5 - abs(share)) * specs.goal_width * depth / distance - _BALL_RADIUS) / distance
        on_target = 1 - exp(-max(room, 0.0) / (0.6 * specs.aim_error))
        if on_target <= best or ball_time(specs.shot_speed, 0.0, distance, specs) == inf:
            continue
        wait = delay + turning * turn_time(turn_between(heading, atan2(y - at[1], depth)), specs)
        margin = race(at, (specs.half_length, y), specs.shot_speed, 0.0, wait, opponents, specs)
        score = on_target * chance(margin)
        if score > best:
            best, best_y = score, y
    return best, best_y


@kernel
def possession_value(at: Point, opponents: Table, specs: Specs) -> float:
    """The worth of simply having the ball here: near their goal, with room, off the lines."""
    nearness = 1 - min(norm(specs.half_length - at[0], at[1]) / (2.2 * specs.half_length), 1.0)
    nearest = inf
    for row in range(len(opponents)):
        nearest = min(nearest, norm(opponents[row, 0] - at[0], opponents[row, 1] - at[1]))
    room = min(max(nearest - 2 * specs.radius, 0.0) / (0.4 * specs.their_speed), 1.0)
    edge = min(specs.half_length - abs(at[0]), specs.half_width - abs(at[1]))
    base = specs.caution + 0.2 * nearness
    return base * (0.5 + 0.5 * room) * min(0.6 + edge / (8 * specs.radius), 1.0)


@kernel
def reception_value(
    at: Point, source: Point, delay: float, opponents: Table, specs: Specs
) -> float:
    """The worth of a ball that arrives here from `source` after `delay`."""
    facing = atan2(source[1] - at[1], source[0] - at[0])
    angle = turn_between(facing, atan2(-at[1], specs.half_length - at[0]))
    if angle > ONE_TOUCH_ANGLE:
        delay += 0.1 + turn_time(angle, specs)
    shot = best_shot(at, 0.0, delay, 0.0, opponents, specs)[0]
    base = possession_value(at, opponents, specs)
    return base + (0.9 - base) * shot


@kernel
def flat_speed(distance: float, arrival: float, specs: Specs) -> float:
    """The kick speed with which the ball still has `arrival` m/s after a distance."""
    slide, roll, ratio = specs.slide_deceleration, specs.roll_deceleration, specs.roll_ratio
    speed = sqrt(arrival * arrival + 2 * slide * distance)
    if speed * ratio > arrival:  # it rolls by then
        reach = (1 - ratio * ratio) / slide + ratio * ratio / roll
        speed = sqrt((2 * distance + arrival * arrival / roll) / reach)
    return min(speed, specs.shot_speed)
