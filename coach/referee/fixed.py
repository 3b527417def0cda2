"""A referee for scenarios and calibration, where there is no game to judge."""

from coach.model.scene import Scene
from coach.referee.events import Call, Event
from coach.referee.state import GameState, Phase


class FixedReferee:
    """Holds the state in `game`. Any call halts, as someone steps in next, until Play."""

    def __init__(self, game: GameState, halted: bool = False) -> None:
        self.game = game
        self._halt = "" if halted else None

    @property
    def state(self) -> GameState:
        game = self.game
        if self._halt is None:
            return game
        coming = game._replace(next_phase=game.phase, next_taker=game.taker)
        return coming._replace(phase=Phase.HALT, taker=None, reason=self._halt)

    def call(self, event: Event) -> None:
        if event.call is not Call.UNDO_GOAL:
            self._halt = None if event.call is Call.PLAY else event.reason

    def update(self, scene: Scene, now: float) -> None:
        return None
