"""How fast the built-in strategies think, from 1 to 11 a side."""

from collections.abc import Iterator

from drivers.bench.figure import Figure
from drivers.match.match import Match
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
        duration = 10 if quick else 90
        match = Match(config=settings, blue=strategy, yellow=strategy, seed=1, duration=duration)
        match.run()
        result, name = match.result(), f"{strategy} against itself, {size} a side"
        yield Figure(f"{name}: tick, median", result["tick_ms"]["p50"], "ms", median)
        yield Figure(f"{name}: tick, p99", result["tick_ms"]["p99"], "ms", p99)
        yield Figure(f"{name}: speed", duration / result["wall_seconds"], "x real time", speed)
