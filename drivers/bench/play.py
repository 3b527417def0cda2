"""Real play to feed to the benchmarks of views and recording."""

from coach.settings import Settings
from coach.snapshot import Snapshot
from coach.strategies import DEFAULT_STRATEGY
from coach.teams import Team
from drivers.config.strategy_file import load_strategy
from drivers.match.simulated import SimulatedMatch

_WARM_UP_TICKS = 240  # to get past the kick-off


def snapshots(settings: Settings, ticks: int) -> list[Snapshot]:
    strategies = {team: load_strategy(DEFAULT_STRATEGY) for team in Team}
    match = SimulatedMatch(settings, strategies, seed=1, watched=True)
    taken = []
    for _ in range(_WARM_UP_TICKS + ticks):
        match.step()
        taken.append(match.session.snapshot(match.simulator.truth()))
    return taken[_WARM_UP_TICKS:]
