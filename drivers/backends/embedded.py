"""The embedded simulator, on its own time."""

from collections.abc import Mapping

from coach.commands import Commands
from coach.match.observation import Observation
from coach.model.scene import Placement
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.backend import Backend
from drivers.simulator import Simulator


class EmbeddedBackend(Backend):
    """The umpire judges the simulator's truth; the teams see only its cameras."""

    def __init__(self, settings: Settings, simulator: Simulator) -> None:
        self.settings, self.simulator, self.geometry = settings, simulator, simulator.geometry()

    def clock(self) -> float:
        return self.simulator.time

    def observe(self) -> Observation:
        simulator = self.simulator
        simulator.step()
        frames = simulator.frames()
        return Observation(
            simulator.time, frames, frames, simulator.truth(), replies=simulator.replies()
        )

    def send(self, commands: Mapping[Team, Commands], now: float, halted: bool) -> None:
        for team, own in commands.items():
            self.simulator.send(team, own)

    def place(self, placement: Placement) -> None:
        self.simulator.place(placement)
