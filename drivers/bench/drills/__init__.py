"""Seeded drills that measure one ability at a time, for `classic` and `modern` side by side."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from random import Random
from statistics import fmean

from coach.settings import Settings
from drivers.bench.drills import ball, motion
from drivers.bench.drills.grsim import GrSimStage
from drivers.bench.figure import Figure
from drivers.match.scenario import Scenario
from drivers.settings_file import load_settings
from drivers.simulator import Simulator

Drill = Callable[[Callable[..., Scenario], str, Settings, Random, bool], dict[str, float]]

DRILLS: dict[str, Drill] = {
    "go to a point": motion.go_to_point,
    "cross traffic": motion.cross_traffic,
    "intercept": ball.intercept,
    "forced pass, unopposed": ball.forced_pass,
    "one-touch shot, empty goal": ball.one_touch,
    "save": ball.save,
}
TARGETS = {
    "time over the bound": "at most 10",
    "contact": "under 1",
    "intercepted": "at least 95",
    "completed": "at least 95",
    "scored with one touch": "at least 85",
    "saved": "at least 95",
}


def run_drill(
    name: str, strategy: str, settings: Settings, runs: range, simulator: Simulator | None = None
) -> dict[str, float]:
    """Each outcome's mean over the runs, in per cent. Every third run is a tight one."""
    outcomes: dict[str, list[float]] = {}
    for run in runs:
        stage = partial(Scenario, config=settings, seed=run, simulator=simulator)
        outcome = DRILLS[name](stage, strategy, settings, Random(f"{name} {run}"), run % 3 == 0)
        for key, value in outcome.items():
            outcomes.setdefault(key, []).append(value)
    return {key: 100 * fmean(values) for key, values in outcomes.items()}


def measure(quick: bool, simulator: Simulator | None = None) -> Iterator[Figure]:
    settings = load_settings("2v2")
    for name in DRILLS:
        # It takes many more runs to tell a rate of 1% from half of that.
        count = 9 if quick else 45 if simulator else 1500 if name == "cross traffic" else 300
        for strategy in ("classic", "modern"):
            results = run_drill(name, strategy, settings, range(1000, 1000 + count), simulator)
            for key, value in results.items():
                target = TARGETS.get(key, "") if strategy == "modern" else ""
                yield Figure(f"{name}, {strategy}: {key}", value, "%", target)


def measure_on_grsim(quick: bool, host: str) -> Iterator[Figure]:
    with closing(GrSimStage(load_settings("2v2"), host)) as stage:
        yield from measure(quick, stage)
