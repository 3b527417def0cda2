"""What one robot is told to do."""

from collections.abc import Mapping
from typing import NamedTuple


class Command(NamedTuple):
    """Velocities in the robot's own frame, and its kicker and dribbler."""

    forward: float = 0.0
    left: float = 0.0
    turn: float = 0.0
    kick: float = 0.0  # forward speed given to the ball, in m/s; 0 does not fire
    chip: float = 0.0  # upward speed given with it
    dribble: bool = False

    @property
    def speeds(self) -> tuple[float, float, float]:
        return self.forward, self.left, self.turn

    def scaled(self, factor: float) -> "Command":
        """With all three speeds multiplied by `factor`."""
        forward, left, turn = self.forward * factor, self.left * factor, self.turn * factor
        return self._replace(forward=forward, left=left, turn=turn)


STOP = Command()

Commands = Mapping[int, Command]  # one team's, by robot id
