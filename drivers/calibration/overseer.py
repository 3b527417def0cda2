"""Stands in for the referee: there is no game, only halted or not."""

from coach.model.scene import Placement, Scene
from coach.referee.events import Call, Event
from coach.referee.state import GameState, Phase
from coach.teams import Team


class Overseer:
    """Work goes on as a ball placement, in which a robot may follow the ball anywhere."""

    def __init__(self, team: Team, halted: bool) -> None:
        self.state = GameState(next_phase=Phase.PLACEMENT, next_taker=team)
        self.placement: Placement | None = None  # for a simulator to carry out
        self._team = team
        self._now: float | None = None
        if not halted:
            self.call(Event(Call.PLAY))

    def call(self, event: Event) -> None:
        clock = self.state.clock
        if event.call is Call.PLAY:
            self.state = GameState(Phase.PLACEMENT, self._team, reason="calibrating", clock=clock)
        elif event.call is not Call.UNDO_GOAL:  # in a match, whoever calls a restart steps in next
            self.state = GameState(
                next_phase=Phase.PLACEMENT, next_taker=self._team, reason=event.reason, clock=clock
            )

    def update(self, scene: Scene, now: float) -> Placement | None:
        if self._now is not None and not self.state.halted:
            self.state = self.state._replace(clock=self.state.clock + now - self._now)
        self._now = now
        placement, self.placement = self.placement, None
        return placement
