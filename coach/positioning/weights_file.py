"""Trained weights on disk: those that ship with the coach, or a user's."""

from importlib import resources
from pathlib import Path

import numpy as np

from coach.errors import InputError
from coach.positioning.archive import Format
from coach.positioning.network import Agent, Weights, shapes
from coach.positioning.rules import Task

WEIGHTS = Format("coach positioning weights", version=1, max_megabytes=16)
LARGEST_WEIGHT = 10_000  # within this, the network's sums cannot overflow


def save_weights(path: Path, task: Task, weights: Weights) -> None:
    halves = {name: np.asarray(array, np.float16) for name, array in weights.items()}
    WEIGHTS.write(path, {"task": task.value, **halves})


def load_agent(task: Task, path: str | Path | None = None) -> Agent:
    """The agent in a file, or the shipped one. A wrong or damaged file raises InputError."""
    if not path:
        with resources.as_file(resources.files(__package__) / "weights" / f"{task}.npz") as shipped:
            return load_agent(task, shipped)
    weights = WEIGHTS.read(Path(path))
    if (trained_for := str(weights.pop("task", "no task"))) != task:
        raise InputError(f"{path}: these weights were trained for {trained_for}, not for {task}")
    found = {name: array.shape for name, array in weights.items()}
    widths = found.get("hidden1", ())
    if len(widths) != 2 or found != shapes(*widths):
        raise InputError(f"{path}: the arrays do not have the names and shapes of the network")
    for name, array in weights.items():
        if array.dtype.kind != "f" or not (abs(array) <= LARGEST_WEIGHT).all():
            raise InputError(f"{path}: {name} must hold finite floats of at most {LARGEST_WEIGHT}")
    return Agent(weights)
