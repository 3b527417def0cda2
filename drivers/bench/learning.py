"""How fast the football environments step, under random actions."""

from collections.abc import Iterator
from importlib.util import find_spec
from itertools import cycle
from time import process_time
from typing import Any

from drivers.bench.figure import Figure, unmeasured

CASES: tuple[tuple[str, int, dict[str, Any], str], ...] = (
    ("the default task, 1,024 fields", 1024, {}, "at least 200,000"),
    ("the default task, one field", 1, {}, ""),
    ("with four robots, 1,024 fields", 1024, {"teammates": 1, "opponents": 2}, ""),
    ("with the tracker", 4, {"sensing": "tracked"}, ""),
    ("with the tracker and skills", 4, {"sensing": "tracked", "actions": "skills"}, ""),
    ("a match against modern", 4, {"task": "match"}, ""),
)


def measure(quick: bool) -> Iterator[Figure]:
    for name, fields, options, target in CASES:
        if find_spec("gymnasium"):
            yield Figure(name, _rate(fields, options, 0.3 if quick else 5), "steps/s", target)
        else:
            yield unmeasured(name, "the extra gym")


def _rate(fields: int, options: dict[str, Any], seconds: float) -> float:
    """Steps of one field in a second of processor time, with the starts of new episodes."""
    import gymnasium

    envs = gymnasium.make_vec("coach.gym:coach/Football-v0", fields, **options)
    envs.reset(seed=1)
    envs.action_space.seed(1)
    actions = cycle([envs.action_space.sample() for _ in range(64)])
    for _ in range(20):  # compiles
        envs.step(next(actions))
    began, steps = process_time(), 0
    while (spent := process_time() - began) < seconds:
        envs.step(next(actions))
        steps += fields
    return steps / spent
