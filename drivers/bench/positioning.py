"""The positioning agents against the exact optimum, and what asking the guide costs a tick."""

import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from coach.model.geometry import Vec
from coach.positioning.dealing import deal
from coach.positioning.guide import Advice, Guide
from coach.positioning.rules import Task
from coach.positioning.weights_file import load_agent
from drivers.bench.figure import Figure
from drivers.positioning.evaluation import evaluate
from drivers.settings_file import load_settings

GAMES = 10_000
SEED = 1


def measure(quick: bool) -> Iterator[Figure]:
    for task in Task:
        result = evaluate(task, load_agent(task), deal(task, GAMES, np.random.default_rng(SEED)))
        if task is Task.SHOOT_ANYWHERE:
            yield Figure(f"{task}: mean score", result.mean_score, "", "published: 8.6")
            continue
        yield Figure(f"{task}: failures", 100 * result.failure_rate, "%", "at most 0.1")
        yield Figure(f"{task}: moves over the optimum", 100 * result.extra_moves, "%", "at most 5")
        yield Figure(f"{task}: {GAMES:,} games", result.seconds, "s", "at most 0.5")
    for preset in ("2v2", "division-a"):
        yield from _guide_times(preset, boards=200 if quick else 1500)


def _guide_times(preset: str, boards: int) -> Iterator[Figure]:
    settings = load_settings(preset)
    guide = Guide(settings.field, settings.positioning)
    corner = np.array([settings.field.half_length, settings.field.half_width])
    spots = np.random.default_rng(SEED).uniform(-1, 1, (boards, 2 + len(settings.yellow.ids), 2))
    scenes = [[Vec(*spot) for spot in scene] for scene in (spots * corner).tolist()]
    for board in ("a new", "an unchanged"):
        seconds = _time_per_call(guide.shoot, scenes) + _time_per_call(guide.support, scenes)
        yield Figure(f"guide on {board} board, {preset}", seconds / 2 * 1e6, "µs")


def _time_per_call(
    ask: Callable[[Vec, Vec, Sequence[Vec]], Advice], scenes: list[list[Vec]]
) -> float:
    began = time.thread_time()
    for mover, mate, *opponents in scenes:
        ask(mover, mate, opponents)
    return (time.thread_time() - began) / len(scenes)
