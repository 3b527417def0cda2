"""Where and when each robot can first meet the ball."""

from math import inf

import numpy as np

from coach.compiled import kernel
from coach.model.ball_model import GRAVITY
from coach.motion.bang_bang import norm, time_to_reach, time_to_touch
from coach.strategies.modern.specs import Specs, Table, fill, playable, state_of

# x, y, vx, vy, height, climb and sliding, as in `Ball`.
Flight = tuple[float, float, float, float, float, float, float]

_SPARE = 0.06  # seconds by which to be there before the ball
_BLOCK = 0.04  # a robot this near the line still stops the ball
_STEP = 0.025
_LAST_BOUNCE = 0.5  # m/s downwards: a ball that lands more gently stays down
_CATCH_HEIGHT = 0.04


@kernel
def _path(ball: Flight, specs: Specs) -> Table:
    """Rows of time, x, y and speed at which the ball is low and can be met, or rests."""
    x, y, vx, vy, height, climb, sliding = ball
    speed = max(norm(vx, vy), 1e-6)
    distance, left, rolling = 0.0, speed, max(speed - sliding, 0.0)
    rows, count, time = np.empty((200, 4)), 0, 0.0
    while True:
        px, py = x + vx * distance / speed, y + vy * distance / speed
        fill(rows, count, (time, px, py, left))
        out = abs(px) > specs.half_length or abs(py) > specs.half_width
        if left == 0 or out or count == len(rows) - 1:
            return rows[: max(count + (left == 0), 1)]
        ahead = specs.contact / speed
        room = playable(px + vx * ahead, py + vy * ahead, -specs.radius, specs.radius, specs)
        if height < _CATCH_HEIGHT and room:
            count += 1
        step = _STEP * (1 + time)
        time += step
        before, flying = left, height > 0 or climb > 0
        height, climb = height + (climb - GRAVITY * step / 2) * step, climb - GRAVITY * step
        rolling = max(rolling - specs.roll_deceleration * step, 0.0)
        slowing = specs.roll_deceleration if flying else specs.slide_deceleration
        left = max(left - slowing * step, rolling)
        if height < 0 and flying:
            left = rolling
        if height < 0:
            height, climb = 0.0, -climb * specs.bounce if flying and climb < -_LAST_BOUNCE else 0.0
        distance += (before + left) / 2 * step


@kernel
def interceptions(ball: Flight, robots: Table, specs: Specs) -> Table:
    """For each robot: the time, x, y and the ball's speed at their earliest meeting, and 1
    if it cannot be waiting by then.

    `robots` has rows of x, y, vx, vy, top speed and acceleration. A late robot is given the point
    where it comes nearest to being in time.
    """
    path = _path(ball, specs)
    found = np.empty((len(robots), 5))
    speed = max(norm(ball[2], ball[3]), 1e-6)
    # A robot waits with its kicker on the point, so its centre is further along.
    ox, oy = ball[2] / speed * specs.contact, ball[3] / speed * specs.contact
    for index in range(len(robots)):
        state, top, rate = state_of(robots, index), robots[index, 4], robots[index, 5]
        x, y, least = state[0], state[1], inf
        for row in range(len(path)):
            time, px, py, left = state_of(path, row)
            if left == 0:
                arrival = time_to_touch(state, px, py, specs.contact, top, rate) + 0.1
                fill(found, index, (max(arrival, time), px, py, 0.0, 0.0))
                break
            late = time_to_touch(state, px + ox / 3, py + oy / 3, _BLOCK, top, rate) - time
            if late < 0:
                # Nearly on the line already, it needs no spare time to settle there.
                aside = abs((px - x) * oy - (py - y) * ox) / specs.contact
                along = ((px - x) * ox + (py - y) * oy) / specs.contact + specs.contact
                settled = time_to_reach(state, px + ox, py + oy, top, rate) + _SPARE - time
                ready = settled < 0 or (aside < 0.04 and along > -0.02)
                late = -inf if ready else max(late, -0.3) + 0.1 * settled * (late < -0.3)
            if late < least:
                least = late
                fill(found, index, (time + 2 * max(late, 0.0), px, py, left, 1.0 * (late > -inf)))
            if late == -inf:
                break
    return found
