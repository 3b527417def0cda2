"""A match in one process on simulated time, for tests, tournaments and tuning."""

from collections.abc import Mapping
from time import perf_counter

from coach.model.scene import Placement
from coach.referee.events import Event
from coach.referee.official import Official
from coach.referee.referee import Referee
from coach.settings import Settings
from coach.strategy import Strategy
from coach.teams import Side, Stance, Team
from drivers.match.result import MatchResult
from drivers.match.session import Session
from drivers.radio.codecs import narrowed
from drivers.simulator import Simulator


class SimulatedMatch:
    """The umpire judges the simulator's truth; the coaches see only its cameras.

    A team without a strategy stands still. `referee` replaces the umpire, as does setting
    `session.referee` later.
    """

    def __init__(
        self,
        settings: Settings,
        strategies: Mapping[Team, Strategy],
        seed: int,
        duration: float | None = None,
        blue_side: Side = Side.LEFT,
        stance: Stance = Stance.NORMAL,
        watched: bool = False,
        referee: Official | None = None,
    ) -> None:
        settings = narrowed(settings)
        referee = referee or Referee(
            settings, blue_side=blue_side, duration=duration, automatic=True, can_place=True
        )
        self.simulator = Simulator(settings, seed)
        self.session = Session(settings, strategies, seed, referee, stance, watched)
        self.session.tracker.set_geometry(self.simulator.geometry())

    def place(self, placement: Placement) -> None:
        self.simulator.place(placement)
        self.session.tracker.placed(placement)

    def call(self, event: Event) -> None:
        self.session.referee.call(event)

    def step(self) -> None:
        """One period of physics, then one tick of the referee and of each team."""
        simulator, session = self.simulator, self.session
        simulator.step()
        now = simulator.time
        session.observe(simulator.frames())
        if placement := session.referee.update(simulator.truth(), now):
            self.place(placement)
        for team in session.coaches:
            simulator.send(team, session.decide(team, now))

    def run(self) -> MatchResult:
        """Play to the final whistle."""
        started, session = perf_counter(), self.session
        while not session.referee.state.over:
            self.step()
        return session.result(perf_counter() - started)
