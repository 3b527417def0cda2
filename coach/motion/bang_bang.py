"""Near time-optimal trajectories that end at rest: accelerate, cruise, brake.

A plane trajectory is two such profiles that share the limits so that they finish together.
"""

from math import sqrt

from coach.compiled import kernel, subkernel

# Start position and speed, first acceleration and its time, cruise time, braking rate and time.
Profile = tuple[float, float, float, float, float, float, float]
Path = tuple[Profile, Profile]
State = tuple[float, float, float, float]  # x, y, vx, vy


@subkernel
def norm(x: float, y: float) -> float:
    """Several times as fast as `hypot` once compiled."""
    return sqrt(x * x + y * y)


@subkernel
def plan_axis(start: float, speed: float, end: float, top: float, rate: float) -> Profile:
    stop = start + speed * abs(speed) / (2 * rate)
    sign = 1.0 if end >= stop else -1.0
    ahead, forward = (end - start) * sign, speed * sign
    peak = max(min(sqrt(max(rate * ahead + forward * forward / 2, 0.0)), top), 1e-9)
    first = rate if peak >= forward else -rate
    ramps = (peak * peak - forward * forward) / (2 * first) + peak * peak / (2 * rate)
    cruise = max(ahead - ramps, 0.0) / peak
    return start, speed, first * sign, (peak - forward) / first, cruise, -rate * sign, peak / rate


@subkernel
def axis_time(profile: Profile) -> float:
    return profile[3] + profile[4] + profile[6]


@subkernel
def axis_at(profile: Profile, time: float) -> tuple[float, float]:
    position, speed, first, first_time, cruise_time, braking, braking_time = profile
    for rate, span in ((first, first_time), (0.0, cruise_time), (braking, braking_time)):
        step = min(time, span)
        position += (speed + rate * step / 2) * step
        speed += rate * step
        time -= step
    return position, speed


@kernel
def plan(state: State, x: float, y: float, top: float, rate: float) -> Path:
    split, step = 0.5, 0.25
    while True:
        # A point on the unit circle, without the cost of a sine and a cosine.
        x_share, y_share = (1 - split**2) / (1 + split**2), 2 * split / (1 + split**2)
        along = plan_axis(state[0], state[2], x, top * x_share, rate * x_share)
        across = plan_axis(state[1], state[3], y, top * y_share, rate * y_share)
        lag = axis_time(across) - axis_time(along)
        if abs(lag) < 0.002 or step < 0.0005:
            return along, across
        split += step if lag > 0 else -step
        step /= 2


@kernel
def duration(path: Path) -> float:
    return max(axis_time(path[0]), axis_time(path[1]))


@kernel
def state_at(path: Path, time: float) -> State:
    x, vx = axis_at(path[0], time)
    y, vy = axis_at(path[1], time)
    return x, y, vx, vy


@kernel
def time_to_reach(state: State, x: float, y: float, top: float, rate: float) -> float:
    """Seconds until a robot can be at rest on a point."""
    return duration(plan(state, x, y, top, rate))


@subkernel
def time_to_touch(state: State, x: float, y: float, reach: float, top: float, rate: float) -> float:
    """Seconds until a robot can come within `reach` of a point, without having to stop there."""
    dx, dy = x - state[0], y - state[1]
    distance = norm(dx, dy)
    if distance <= reach:
        return 0.0
    speed = min((state[2] * dx + state[3] * dy) / distance, top)
    distance -= reach
    ramp = (top * top - speed * speed) / (2 * rate)
    if distance <= ramp:
        return (sqrt(speed * speed + 2 * rate * distance) - speed) / rate
    return (top - speed) / rate + (distance - ramp) / top
