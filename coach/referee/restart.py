"""Restarts (kick-off, free kick, penalty, dropped ball), and when the ball is in play."""

from typing import NamedTuple

from coach.model.geometry import Vec
from coach.model.scene import Ball
from coach.referee.state import Phase
from coach.settings.rules import RuleSettings
from coach.teams import Team

IN_PLAY_DISTANCE = 0.05
PENALTY_TIME = 10.0
JUST_SEEN = 0.03  # a ball unseen for longer is only where the tracker guesses it to be

PREPARATIONS = {Phase.KICKOFF: Phase.PREPARE_KICKOFF, Phase.PENALTY: Phase.PREPARE_PENALTY}


class Restart(NamedTuple):
    phase: Phase  # KICKOFF, FREE_KICK, PENALTY, or PLAY for a dropped ball
    taker: Team | None = None
    spot: Vec | None = None  # None: play on from wherever the ball is

    @property
    def on_mark(self) -> bool:
        """Whether the rules fix the spot."""
        return self.phase in PREPARATIONS


PLAY_ON = Restart(Phase.PLAY)


class PendingKick:
    """Tells when a kick-off or a free kick has put the ball in play."""

    def __init__(self, phase: Phase, rules: RuleSettings, now: float) -> None:
        allowed = rules.kickoff_time if phase is Phase.KICKOFF else rules.free_kick_time
        self._deadline = now + allowed
        self._origin: Vec | None = None

    def in_play(self, ball: Ball, now: float) -> bool:
        return self._moved(ball) or now >= self._deadline

    def _moved(self, ball: Ball) -> bool:
        if self._origin is None:
            if ball.unseen <= JUST_SEEN:
                self._origin = ball.position
            return False
        return ball.position.distance(self._origin) >= IN_PLAY_DISTANCE
