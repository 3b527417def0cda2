"""From camera detections to one scene of the ball and the robots."""

from coach.tracking.tracker import Tracker

__all__ = ["Tracker"]
