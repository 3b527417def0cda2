"""The embedded simulator treated as a real field, to test safety on simulated time."""

from collections.abc import Mapping

from coach.commands import Commands
from coach.match.observation import Observation
from coach.safety.relay import Orders, Relay
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.embedded import EmbeddedBackend
from drivers.simulator import Simulator


class SimulatedField(EmbeddedBackend):
    """There is no truth, the referee arms the robots, and commands pass the link's checks."""

    real = True

    def __init__(self, settings: Settings, simulator: Simulator) -> None:
        super().__init__(settings, simulator)
        self.sent: Mapping[Team, Commands] = {}  # the last that went on the air
        self._relay = Relay(settings, tuple(Team), latching=True)

    def observe(self) -> Observation:
        return super().observe()._replace(truth=None, faults=self._relay.faults)

    def send(self, commands: Mapping[Team, Commands], now: float, halted: bool) -> None:
        self._transmit([Orders(commands, now, halted)])

    def hang(self, seconds: float) -> None:
        """Let time pass without a tick, as when a strategy hangs."""
        for _ in range(round(seconds / self.simulator.period)):
            self.simulator.step()
            self._transmit([])

    def deliver(self, commands: Mapping[Team, Commands]) -> None:
        """The radio and the robots' wiring, here without a fault."""
        super().send(commands, self.simulator.time, halted=False)

    def _transmit(self, orders: list[Orders]) -> None:
        if (commands := self._relay.step(self.simulator.time, orders)) is not None:
            self.sent = commands
            self.deliver(commands)
