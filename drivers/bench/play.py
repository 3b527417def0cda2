"""Real play to feed to the benchmarks of views and recording."""

from coach.settings import Settings
from coach.snapshot import Snapshot
from drivers.match.match import Match

_WARM_UP_TICKS = 240  # to get past the kick-off


def snapshots(settings: Settings, ticks: int) -> list[Snapshot]:
    match = Match(config=settings, seed=1, draw=True)
    return [match.step().snapshot for _ in range(_WARM_UP_TICKS + ticks)][_WARM_UP_TICKS:]
