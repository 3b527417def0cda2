"""Finding the quickest trajectory that keeps clear of moving discs and fixed boxes."""

from math import atan2, cos, inf, sin

import numpy as np
from numpy.typing import NDArray

from coach.compiled import kernel, subkernel
from coach.motion.bang_bang import Path, State, duration, norm, plan, state_at

Table = NDArray[np.float64]
Route = tuple[float, float, float]  # a waypoint's x and y, and when to leave it for the target
Disc = tuple[float, float, float, float, float]  # x, y, vx, vy and radius

_HORIZON = 1.6
_PREDICTION = 0.7  # other robots are taken to keep their velocity this long
_STEP = 0.05
_ASIDE = 0.6  # metres beside the straight way, within which obstacles count
_STANDING = 0.2  # m/s
_COLLISION_COST = 60.0  # seconds of detour worth avoiding one second of deep overlap
_MARGIN_COST = 9.0
_HYSTERESIS = 0.06  # seconds by which a new route must beat the last one
_TICKS_PER_SWEEP = 3
_LONGEST_DETOUR = 0.9  # seconds
_ANGLES = (0.35, -0.35, 0.7, -0.7, 1.1, -1.1, 1.6, -1.6, 2.3, -2.3)
_BRANCH_TIMES = (0.2, 0.45, 0.8, 1.3)


@subkernel
def _crowding(state: State, time: float, discs: Table, boxes: Table) -> float:
    """The cost per second of being here then. Discs are (x, y, vx, vy, radius, recent_speed)."""
    x, y, vx, vy = state
    ahead, cost = min(time, _PREDICTION), 0.0
    own_margin = 0.03 + 0.05 * norm(vx, vy)
    for row in range(len(discs)):
        dx, dy = (
            discs[row, 0] + discs[row, 2] * ahead - x,
            discs[row, 1] + discs[row, 3] * ahead - y,
        )
        # A robot that has been moving may soon be off its line, in any direction.
        margin = own_margin + min(discs[row, 5] * ahead * 1.1, 0.35)
        if max(abs(dx), abs(dy)) > discs[row, 4] + margin:
            continue
        gap = norm(dx, dy) - discs[row, 4]
        if gap < margin:
            cost += _MARGIN_COST * (1 - gap / margin) + (_COLLISION_COST / 4 if gap < 0 else 0.0)
    for row in range(len(boxes)):
        depth = min(x - boxes[row, 0], boxes[row, 1] - x, boxes[row, 2] - abs(y))
        if depth > 0:
            cost += _COLLISION_COST * min(0.05 + 2 * depth, 1.0)
    return cost / (1 + 2 * time)


@subkernel
def _cost(
    first: Path, branch: float, second: Path, discs: Table, boxes: Table, beat: float
) -> float:
    """Time taken plus crowding. Gives up once it cannot come under `beat`."""
    total = branch + duration(second)
    cost, time = total, _STEP
    while time < min(max(total, 0.5), _HORIZON) and cost < beat:
        state = state_at(first, time) if time < branch else state_at(second, time - branch)
        cost += _crowding(state, time, discs, boxes) * _STEP
        time += _STEP
    return cost


@kernel
def _obstacles(
    state: State, target: tuple[float, float], robots: Table, wariness: float, ball: Disc
) -> Table:
    """The ball and the other robots, as far as they could be met on the way to the target."""
    discs, count = np.empty((len(robots) + 1, 6)), 0
    way = norm(target[0] - state[0], target[1] - state[1])
    reach = way + 2 * _ASIDE + norm(state[2], state[3])
    for row in range(-1, len(robots)):
        x, y, vx, vy, radius = ball
        recent_speed = 0.0
        if row >= 0:
            x, y, vx, vy = robots[row, 0], robots[row, 1], robots[row, 2], robots[row, 3]
            radius, recent_speed = robots[row, 4], robots[row, 5] * wariness
        here, there = norm(x - state[0], y - state[1]), norm(x - target[0], y - target[1])
        speed = norm(vx, vy)
        if radius <= 0 or (row >= 0 and here == 0):  # not to be avoided, or the robot itself
            continue
        if here + there > reach + 2 * (radius + _PREDICTION * speed):
            continue
        if speed < _STANDING:  # if it covered the target, every detour would seem to avoid it
            radius = min(radius, max(there, radius / 2))
        for column, value in enumerate((x, y, vx, vy, radius, recent_speed)):
            discs[count, column] = value
        count += 1
    return discs[:count]


@kernel
def find_route(
    state: State,
    target: tuple[float, float],
    top: float,
    rate: float,
    robots: Table,
    wariness: float,
    ball: Disc,
    boxes: Table,
    last: Route,
    bounds: tuple[float, float],
    dt: float,
    turn: int,
) -> tuple[Route, tuple[float, float]]:
    """The best route, and the velocity that it has after `dt`. Each `turn` tries other detours."""
    x, y = target
    discs = _obstacles(state, target, robots, wariness, ball)
    best_path = plan(state, x, y, top, rate)
    best: Route = (x, y, 0.0)
    least = _cost(best_path, 0.0, best_path, discs, boxes, inf)
    direct = duration(best_path)
    if least > direct + 0.02:
        bearing = atan2(y - state[1], x - state[0])
        far = min(max(norm(x - state[0], y - state[1]), 0.3), 1.5 * top)
        for index in range(-1, 2 * len(_ANGLES) + 1):
            if 0 <= index < 2 * len(_ANGLES) and (index + turn) % _TICKS_PER_SWEEP:
                continue
            if index < 0:
                wx, wy = last[0], last[1]
            elif index == 2 * len(_ANGLES):  # stop, and let the trouble pass
                braking = norm(state[2], state[3]) / (2 * rate)
                wx, wy = state[0] + state[2] * braking, state[1] + state[3] * braking
            else:
                angle, length = bearing + _ANGLES[index // 2], far * (1.0 if index % 2 else 0.5)
                wx, wy = state[0] + length * cos(angle), state[1] + length * sin(angle)
            wx, wy = min(max(wx, -bounds[0]), bounds[0]), min(max(wy, -bounds[1]), bounds[1])
            first = plan(state, wx, wy, top, rate)
            bonus = _HYSTERESIS if index < 0 else 0.0
            for option in range(1 if index < 0 else len(_BRANCH_TIMES)):
                branch = last[2] - dt if index < 0 else _BRANCH_TIMES[option]
                if branch < dt:
                    continue
                second = plan(state_at(first, branch), x, y, top, rate)
                if branch + duration(second) > direct + _LONGEST_DETOUR:
                    continue  # putting trouble off beyond the horizon does not avoid it
                cost = _cost(first, branch, second, discs, boxes, least + bonus) - bonus
                if cost < least:
                    least, best, best_path = cost, (wx, wy, branch), first
    _, _, vx, vy = state_at(best_path, dt)
    return best, (vx, vy)
