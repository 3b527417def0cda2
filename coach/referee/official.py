"""What the match loop needs from whoever referees."""

from typing import Protocol

from coach.model.scene import Placement, Scene
from coach.referee.events import Event
from coach.referee.state import GameState


class Official(Protocol):
    """Our own `Referee`, the `Follower` of the league's game controller, or a `FixedReferee`."""

    @property
    def state(self) -> GameState: ...

    def call(self, event: Event) -> None:
        """Take a call from a person or a safety check. A halt always takes effect at once."""

    def update(self, scene: Scene, now: float) -> Placement | None:
        """Look at one tick, and return what a simulator should teleport."""
