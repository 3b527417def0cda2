"""Where a ball will be, and when."""

from math import inf, sqrt

from coach.model.geometry import Vec
from coach.model.scene import Ball
from coach.settings.ball import BallSettings

GRAVITY = 9.81


def rolling_distance(speed: float, model: BallSettings) -> float:
    """How far a ball that already rolls will go."""
    return speed * speed / (2 * model.roll_deceleration)


def resting_point(ball: Ball, model: BallSettings) -> Vec:
    return position_after(ball, inf, model)


def position_after(ball: Ball, seconds: float, model: BallSettings) -> Vec:
    """Where a rolling ball will be."""
    speed = ball.velocity.length
    if speed == 0.0:
        return ball.position
    return ball.position + ball.velocity * (rolled(speed, seconds, model.roll_deceleration) / speed)


def rolled(speed: float, seconds: float, deceleration: float) -> float:
    """How far a rolling ball gets in a time."""
    seconds = min(seconds, speed / deceleration)
    return (speed - deceleration * seconds / 2) * seconds


def time_to_roll(speed: float, distance: float, deceleration: float) -> float:
    """How long a rolling ball takes over a distance; infinite if it stops short."""
    left = speed * speed - 2 * deceleration * distance
    return (speed - sqrt(left)) / deceleration if left >= 0 else inf


def kick_distance(kick_speed: float, model: BallSettings) -> float:
    """How far a ball goes, sliding and then rolling, from a flat kick."""
    rolling = kick_speed * model.roll_ratio
    sliding = (kick_speed**2 - rolling**2) / (2 * model.slide_deceleration)
    return sliding + rolling_distance(rolling, model)


def lob_speed(distance: float, upwards: float, model: BallSettings) -> float:
    """The forward speed with which a chip ends its second hop short of `distance`."""
    first_hop = 2 * upwards / GRAVITY
    return distance / (first_hop * (1.2 + model.bounce * model.first_hop_ratio))


def time_above(height: float, upwards: float) -> tuple[float, float]:
    """From when to when a chip is above a height. Both are its peak's time if it never is."""
    spare = sqrt(max(upwards * upwards - 2 * GRAVITY * height, 0.0))
    return (upwards - spare) / GRAVITY, (upwards + spare) / GRAVITY
