"""How a ball leaves a kicker.

In the robot's frame, a ball that meets the kicker at (vx, vy) leaves at
(kick - rebound * vx, slide * vy). On a real robot that frame moves with the kicker: `carry` is 1.
grSim takes no notice of the robot's own velocity: `carry` is 0.
"""

from coach.model.ball_model import kick_distance
from coach.model.geometry import Vec
from coach.settings.ball import BallSettings
from coach.settings.robots import KickCurve

_GRSIM_SLOPE, _GRSIM_BALL = 0.05249286, BallSettings()  # the presets' curve, and where it holds


def leaving_velocity(
    kick: float, ball: Vec, kicker: Vec, rebound: float, slide: float, carry: float
) -> Vec:
    """The ball's velocity after a kick of `kick` m/s. All velocities are forward and left."""
    carried = kicker * carry
    meeting = ball - carried
    return Vec(kick - rebound * meeting.x, slide * meeting.y) + carried


def curve_strength(curve: KickCurve, ball: BallSettings) -> float:
    """The ball's speed for each unit of power, by a kick curve on some carpet."""
    if curve.a == _GRSIM_SLOPE:  # it says nothing about another carpet
        ball = _GRSIM_BALL
    return 1 / curve.power(kick_distance(1.0, ball) + curve.d0 / 1000)


def curve_slope(strength: float, ball: BallSettings) -> float:
    """The `a` of the kick curve that gives this strength on this carpet."""
    return float(1 / (strength * (1000 * kick_distance(1.0, ball)) ** 0.5))
