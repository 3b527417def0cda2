"""Detecting play that makes no progress."""

from collections import deque

from coach.model.geometry import Vec
from coach.settings.rules import RuleSettings

FREE_GAP = 0.1  # a ball this far from every robot is nobody's
REMEMBERED_PLACES = 64


class StallDetector:
    """The ball must run free or be carried somewhere new: wrestling and circling are stalls.

    The league's game controller remembers only the last place, so there any move will do.
    """

    def __init__(self, rules: RuleSettings) -> None:
        self._distance = rules.progress_distance
        self._patience = rules.stall_time
        self._places: deque[Vec] = deque(maxlen=1 if rules.league else REMEMBERED_PLACES)
        self._latest: Vec | None = None
        self._since = 0.0

    def reset(self) -> None:
        self._places.clear()
        self._latest = None

    def stalled(self, ball: Vec, gap: float, clock: float) -> bool:
        """Whether `stall_time` has passed without progress. `gap` is from ball to nearest robot."""
        if self._latest is None or ball.distance(self._latest) > self._distance:
            self._latest = ball
            if gap > FREE_GAP:
                self._places.clear()
            if all(ball.distance(place) > self._distance for place in self._places):
                self._places.append(ball)
                self._since = clock
        return clock - self._since >= self._patience
