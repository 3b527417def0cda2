"""The embedded simulator, paced by the wall clock or not at all."""

from collections.abc import Mapping
from math import inf
from time import perf_counter, sleep

from coach.commands import Commands
from coach.model.scene import Placement
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.backend import Sight, Venue
from drivers.simulator import Simulator, warm_up

_LONGEST_CATCH_UP = 0.1  # seconds; time lost beyond this is not made up for


class EmbeddedVenue(Venue):
    def __init__(self, settings: Settings, seed: int, fast: bool) -> None:
        warm_up()
        self.settings = settings
        self.simulator = Simulator(settings, seed)
        self.geometry = self.simulator.geometry()
        self._fast = fast
        self._due = -inf

    def look(self, halted: bool) -> Sight:
        simulator = self.simulator
        if halted or not self._fast:
            now = perf_counter()
            self._due = now if now - self._due > _LONGEST_CATCH_UP else self._due + simulator.period
            sleep(max(self._due - now, 0.0))
        simulator.step()
        frames = simulator.frames()
        return Sight(simulator.time, frames, None, frames, simulator.truth())

    def send(self, commands: Mapping[Team, Commands], now: float, halted: bool) -> None:
        for team, own in commands.items():
            self.simulator.send(team, own)

    def place(self, placement: Placement) -> None:
        self.simulator.place(placement)
