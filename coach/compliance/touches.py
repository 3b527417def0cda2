"""Remembering our touches of the ball, for the double-touch and dribbling rules."""

from collections.abc import Sequence
from math import inf

from coach.geometry import Vec
from coach.referee.state import GameState, Phase
from coach.scene import Ball, Robot
from coach.teams import Team
from coach.world import nearest

_CARRY_LIMIT = 0.85  # the rule says 1 m
_TOUCH_GAP = 0.02
_RELEASE_GAP = 0.04


class Touches:
    def __init__(self, league: bool) -> None:
        self._league = league
        self._taker: int | None = None
        self._carrier: int | None = None
        self._carried_from = Vec(0.0, 0.0)
        self.taking = False  # the ball may be touched once only, so not dribbled
        self.barred: int | None = None
        self.carry_left = inf

    def update(
        self, ball: Ball, robots: Sequence[Robot], game: GameState, team: Team, contact: float
    ) -> None:
        if not self._league:
            return
        closest = nearest(robots, ball.position)
        gap = closest.position.distance(ball.position) - contact if closest else inf
        ours = closest.id if closest and closest.team is team else None
        self.taking = game.taker is team and game.phase in (Phase.KICKOFF, Phase.FREE_KICK)
        other_touches = ours != self._taker and gap < _TOUCH_GAP and ball.height < 0.15
        if self.taking:
            self._taker = ours if gap < 0.1 else self._taker
        elif game.phase is not Phase.PLAY or other_touches:
            self._taker = None
        self.barred = self._taker if game.phase is Phase.PLAY else None

        if gap > _RELEASE_GAP or game.phase is Phase.PLACEMENT:
            self._carrier = None
        elif ours is not None and ours != self._carrier:
            self._carrier, self._carried_from = ours, ball.position
        carried = 0.0 if self._carrier is None else self._carried_from.distance(ball.position)
        self.carry_left = _CARRY_LIMIT - carried
