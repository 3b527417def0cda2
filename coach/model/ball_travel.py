"""When a ball that may still fly or slide has gone a distance, and how fast it is then."""

from math import inf, sqrt

from coach.model.ball_model import GRAVITY
from coach.model.scene import Ball
from coach.settings.ball import BallSettings


def travel(
    distance: float, speed: float, sliding: float, flight: float, slide: float, roll: float
) -> tuple[float, float]:
    """The time and the speed after `distance`; infinity and 0 if the ball stops short.

    Before it rolls, the ball loses `sliding` of its speed: on landing, after `flight` seconds, or
    else by sliding. `slide` and `roll` are decelerations.
    """
    rolling = max(speed - sliding, 0.0)
    if flight > 0:
        if distance < speed * flight:
            return distance / speed, speed
        time, distance = flight, distance - speed * flight
    else:
        time = (speed - rolling) / slide
        if distance < (speed + rolling) / 2 * time:
            left = sqrt(speed * speed - 2 * slide * distance)
            return (speed - left) / slide, left
        distance -= (speed + rolling) / 2 * time
    squared = rolling * rolling - 2 * roll * distance
    return (time + (rolling - sqrt(squared)) / roll, sqrt(squared)) if squared >= 0 else (inf, 0.0)


def arrival(ball: Ball, distance: float, model: BallSettings) -> tuple[float, float]:
    """`travel` for a tracked ball."""
    flight = (ball.climb + sqrt(ball.climb**2 + 2 * GRAVITY * max(ball.height, 0.0))) / GRAVITY
    slowing = model.slide_deceleration, model.roll_deceleration
    return travel(distance, ball.velocity.length, ball.sliding, flight, *slowing)
