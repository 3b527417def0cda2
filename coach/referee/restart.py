"""Restarts (kick-off, free kick, penalty, dropped ball), and when the ball is in play."""

from typing import NamedTuple

from coach.model.geometry import Vec
from coach.model.scene import Ball
from coach.referee.state import GameState, Phase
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


def time_allowed(phase: Phase, rules: RuleSettings) -> float:
    """The seconds that a team has for a kick-off, a free kick or a penalty."""
    if phase is Phase.PENALTY:
        return PENALTY_TIME
    return rules.kickoff_time if phase is Phase.KICKOFF else rules.free_kick_time


class PendingKick:
    """Tells when a kick has put the ball in play. Only a ball in sight counts as having moved."""

    def __init__(self) -> None:
        self._origin: Vec | None = None

    def in_play(self, ball: Ball, state: GameState) -> bool:
        return self.moved(ball) or (state.deadline is not None and state.clock >= state.deadline)

    def moved(self, ball: Ball) -> bool:
        if ball.unseen > JUST_SEEN:
            return False
        self._origin = self._origin or ball.position
        return ball.position.distance(self._origin) >= IN_PLAY_DISTANCE
