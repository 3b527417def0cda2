"""What the robots' ball sensors say, as far as they can be believed."""

from collections.abc import Mapping, Sequence

from coach.model.body import Body

_NEAR = 0.1  # of the kicker; a ball that is seen further away is not in the sensor
_STUCK = 0.4  # seconds for which a sensor may claim a ball that is seen elsewhere


class BallSensors:
    def __init__(self) -> None:
        self.full: set[int] = set()  # the slots whose sensors have the ball
        self.empty: set[int] = set()  # and those whose sensors do not
        self._working: set[int] = set()  # a sensor that has never had the ball may be missing
        self._stuck: set[int] = set()  # until they read empty again
        self._doubted: dict[int, float] = {}  # since when

    def hear(self, readings: Mapping[int, bool]) -> None:
        """Take each robot's fresh reading, by slot."""
        full = {slot for slot, has_ball in readings.items() if has_ball}
        self._stuck &= full
        self._working |= full
        self.full, self.empty = full - self._stuck, (readings.keys() & self._working) - full
        if self._doubted:
            self._doubted = {slot: at for slot, at in self._doubted.items() if slot in self.full}

    def check(self, time: float, ball: complex, bodies: Sequence[Body]) -> None:
        """Take a sighting of the ball, and stop believing sensors that keep contradicting them."""
        near = {body.slot for body in bodies if body.on_kicker(ball, _NEAR)}
        self._doubted = {slot: self._doubted.get(slot, time) for slot in self.full - near}
        self._stuck |= {slot for slot, since in self._doubted.items() if time - since > _STUCK}
