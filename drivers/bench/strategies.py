"""How fast the built-in strategies think, from 1 to 11 a side."""

from collections.abc import Iterator

from coach.teams import Team
from drivers.bench.figure import Figure
from drivers.config.strategy_file import load_strategy
from drivers.match.simulated import SimulatedMatch
from drivers.settings_file import load_settings

# Strategy, preset, robots a side, and the targets for the median, the p99 and the speed.
_CASES = (
    ("modern", "2v2", 1, ("", "", "")),
    ("modern", "2v2", 2, ("at most 0.4", "at most 1.5", "at least 18")),
    ("modern", "division-b", 6, ("", "at most 2", "")),
    ("modern", "division-a", 11, ("", "at most 4", "")),
    ("classic", "division-a", 11, ("", "", "")),
    ("subsumption", "soccerbots", 5, ("", "", "")),
)


def measure(quick: bool) -> Iterator[Figure]:
    for strategy, preset, size, (median, p99, speed) in _CASES:
        settings = load_settings(preset).overridden({"ids": list(range(size))})
        strategies = {team: load_strategy(strategy) for team in Team}
        result = SimulatedMatch(settings, strategies, seed=1, duration=10 if quick else 90).run()
        name = f"{strategy} against itself, {size} a side"
        yield Figure(f"{name}: tick, median", result.tick_ms.p50, "ms", median)
        yield Figure(f"{name}: tick, p99", result.tick_ms.p99, "ms", p99)
        yield Figure(
            f"{name}: speed", result.game_seconds / result.wall_seconds, "x real time", speed
        )
