"""Remembering our touches of the ball, for the double-touch and dribbling rules."""

from collections.abc import Sequence
from math import inf

from coach.model.geometry import ZERO
from coach.model.scene import Ball, Robot
from coach.model.world import nearest
from coach.referee.restart import PendingKick
from coach.referee.state import GameState, Phase
from coach.teams import Team

_CARRY_LIMIT = 0.85  # the rule says 1 m
_TOUCH_GAP = 0.015
_KICKER_GAP = 0.1
_RELEASE_GAP = 0.06
_RELEASE_TICKS = 3  # a gap that closes sooner may have been the tracker's error
_BOUNCE = 1.0  # m/s of change within a tick
_BOUNCE_GAP = 0.25  # by the time a bounce is seen, the ball has come this far
_RESTARTS = (Phase.KICKOFF, Phase.FREE_KICK, Phase.PENALTY)


class OwnTouches:
    """Which of our robots is barred from the ball, and how far the carrier may still dribble."""

    def __init__(self, league: bool) -> None:
        self._league = league
        self._taker: int | None = None
        self._kick = PendingKick()
        self._velocity = ZERO
        self._apart = 0
        self.taking = False  # the ball may be touched once only, so not dribbled
        self.kicked = False  # the ball has left the spot of this restart
        self.barred: int | None = None
        self.carrier: int | None = None
        self.carried_from = ZERO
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
        self._follow_restart(ball, game.phase, ours, gap)
        if closest and ours is None and gap < _RELEASE_GAP:  # in a duel our dribble counts too
            closest = nearest([robot for robot in robots if robot.team is team], ball.position)
            gap = closest.position.distance(ball.position) - contact if closest else inf
            ours = closest.id if closest else None
        last = [r for r in robots if r.id == self.carrier and r.team is team]
        shared = any(r.position.distance(ball.position) - contact < _RELEASE_GAP for r in last)
        self._follow_carry(ball, game.phase, ours, gap, shared)

    def _follow_restart(self, ball: Ball, phase: Phase, ours: int | None, gap: float) -> None:
        if phase in _RESTARTS:
            self.kicked = self.kicked or self._kick.moved(ball)
        else:
            self._kick, self.kicked = PendingKick(), False
        before, self._velocity = self._velocity, ball.velocity
        if self.taking:
            struck = gap < _TOUCH_GAP or (gap < _KICKER_GAP and ball.velocity.length > 0.2)
            if struck and (self._taker is None or not self.kicked):
                self._taker = ours
        elif phase is not Phase.PLAY:
            self._taker = None
        elif self._taker is not None and ours != self._taker and ball.height < 0.1:
            turned = abs(before.unit().cross(ball.velocity)) > _BOUNCE
            bounced = gap < _BOUNCE_GAP and (turned or before.dot(ball.velocity) < -_BOUNCE)
            if bounced or (gap < _TOUCH_GAP and ball.velocity.length < 1.5):
                self._taker = None
        self.barred = self._taker if phase is Phase.PLAY else None

    def _follow_carry(
        self, ball: Ball, phase: Phase, ours: int | None, gap: float, shared: bool
    ) -> None:
        """While the last carrier still has a share in the ball, its dribble goes on."""
        self._apart = self._apart + 1 if gap > _RELEASE_GAP else 0
        takes_over = gap < (_RELEASE_GAP if self.carrier is None else _TOUCH_GAP)
        if self._apart >= _RELEASE_TICKS or phase is Phase.PLACEMENT:
            self.carrier = None
        elif ours is not None and ours != self.carrier and takes_over:
            self.carrier, self.carried_from = ours, self.carried_from if shared else ball.position
        if self.carrier is None:
            self.carry_left = _CARRY_LIMIT
        elif not self._apart:
            self.carry_left = _CARRY_LIMIT - self.carried_from.distance(ball.position)
