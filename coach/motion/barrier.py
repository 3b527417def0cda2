"""Braking in time for a line that must not be crossed."""

from coach.model.geometry import Vec
from coach.motion.steering import arrival_speed


def brake_before(velocity: Vec, away: Vec, gap: float, acceleration: float) -> Vec:
    """Limit the speed towards a line that is `gap` off; past it (gap < 0), lead back."""
    excess = -velocity.dot(away) - arrival_speed(gap, acceleration)
    return velocity + away * excess if excess > 0 else velocity
