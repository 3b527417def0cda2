"""The drone battle: how long a match takes, and how `ace` fares against the other three."""

from collections.abc import Iterator
from statistics import fmean
from time import process_time

from coach.drones.settings import DroneSettings
from drivers.batch.sport import Job
from drivers.batch.turns import Turns
from drivers.bench.figure import Figure
from drivers.drones.sport import DroneSport

BOTS = ("ace", "planner", "roamer", "camper")


def measure(quick: bool) -> Iterator[Figure]:
    game = DroneSport(DroneSettings(), None, {name: name for name in BOTS})
    results, seconds = [], []
    for seed in range(10 if quick else 100):
        started = process_time()
        results.append(game.play(Job(BOTS, seed), Turns(), frozenset()))
        seconds.append(process_time() - started)
    ace, *others = (fmean(scores) for scores in zip(*(r["scores"] for r in results), strict=True))
    falls = sum(result["fates"][:2].count("pit") for result in results)
    yield Figure("drones: four-bot match, mean", fmean(seconds), "s")
    yield Figure("drones: four-bot match, slowest", max(seconds), "s", "at most 2")
    yield Figure("drones: ace's score over the next best", ace / max(others), "times", "at least 2")
    yield Figure("drones: falls into pits by ace and planner", falls, "falls", "0")
