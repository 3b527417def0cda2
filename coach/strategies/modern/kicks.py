"""How long a kick takes, and its race against each opponent that runs to cut its lane."""

from math import ceil, exp, inf, pi, sqrt

from coach.compiled import subkernel
from coach.model.ball_model import GRAVITY, time_above
from coach.model.ball_travel import travel
from coach.motion.bang_bang import norm, time_to_touch
from coach.skills.aiming import chip_launch
from coach.strategies.modern.specs import Specs, Table, state_of

Point = tuple[float, float]

BALL_RADIUS = 0.025
_RACE_SPREAD = 0.05  # seconds by which a race must be won to be three times likelier than not
_SURE = 5 * _RACE_SPREAD

for shared in (travel, time_above, chip_launch):
    subkernel(shared)


@subkernel
def chance(margin: float) -> float:
    """From the time by which a race is won to a probability."""
    return 1 / (1 + exp(min(-margin / _RACE_SPREAD, 30.0)))


@subkernel
def turn_between(first: float, second: float) -> float:
    return abs((second - first + pi) % (2 * pi) - pi)


@subkernel
def turn_time(angle: float, specs: Specs) -> float:
    return angle / specs.turn_rate + min(0.5 * angle, 0.15)


@subkernel
def kicked(speed: float, chip: float, distance: float, specs: Specs) -> tuple[float, float]:
    """When a kicked ball has gone a distance, and its speed then."""
    lost = speed * (1 - (specs.first_hop_ratio if chip else specs.roll_ratio))
    slowing = specs.slide_deceleration, specs.roll_deceleration
    return travel(distance, speed, lost, 2 * chip / GRAVITY, *slowing)


@subkernel
def ball_time(speed: float, chip: float, distance: float, specs: Specs) -> float:
    return kicked(speed, chip, distance, specs)[0]


@subkernel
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
    rises, falls = time_above(specs.height, chip)
    # A chip that falls short of its length may not clear a robot near its landing.
    over_from, over_to = rises * speed, falls * speed * (1 - specs.chip_error / 2)
    over_from, over_to = over_from - specs.radius, over_to + specs.radius
    reach, head_start = specs.radius + BALL_RADIUS, delay * specs.anticipation - specs.reaction
    top, rate = specs.their_speed, specs.their_acceleration
    least, whole_way = inf, ball_time(speed, chip, length, specs)
    for row in range(len(opponents)):
        x, y, vx, vy = state_of(opponents, row)
        along = (x - start[0]) * ux + (y - start[1]) * uy
        aside = abs((x - start[0]) * uy - (y - start[1]) * ux)
        if aside - reach > top * (min(least, _SURE) + whole_way + head_start):
            continue
        # Where it is abreast, and further on, where it has longer to get there.
        for spot in (along, along + 0.5 * aside + 0.05, length):
            spot = min(max(spot, specs.radius), length)
            if over_from + 2 * specs.radius < spot < over_to - 2 * specs.radius:
                spot = min(over_to, length)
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


@subkernel
def _softened(margin: float, gap: float) -> float:
    """A race's margin, capped where the lane shaves a robot, and bounded where it is lost."""
    return min(margin, 4 * gap) if margin > 0 else -0.12 * (1 - exp(margin / 0.2))


@subkernel
def flat_speed(distance: float, arrival: float, specs: Specs) -> float:
    """The kick speed with which the ball still has `arrival` m/s after a distance."""
    slide, roll, ratio = specs.slide_deceleration, specs.roll_deceleration, specs.roll_ratio
    speed = sqrt(arrival * arrival + 2 * slide * distance)
    if speed * ratio > arrival:  # it rolls by then
        reach = (1 - ratio * ratio) / slide + ratio * ratio / roll
        speed = sqrt((2 * distance + arrival * arrival / roll) / reach)
    if specs.speed_step:
        speed = ceil(speed / specs.speed_step - 0.2) * specs.speed_step
    return min(speed, specs.shot_speed)
