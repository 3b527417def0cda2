"""Saving and resuming a training run."""

from pathlib import Path

import jax
import pydantic

from coach.errors import InputError
from coach.positioning.archive import Format
from coach.positioning.rules import Task
from drivers.positioning.hyperparameters import Hyperparameters
from drivers.positioning.training import CurvePoint, Training

CHECKPOINT = Format("coach positioning checkpoint", version=1, max_megabytes=256)


class _Header(pydantic.BaseModel):
    task: Task
    seed: int
    recipe: Hyperparameters  # the key in saved files
    round: int
    history: list[CurvePoint]


def save_checkpoint(path: Path, run: Training) -> None:
    header = _Header(
        task=run.task, seed=run.seed, recipe=run.params, round=run.round, history=run.history
    )
    leaves = jax.tree.leaves((run.learner, run.memory))
    arrays = {f"array{index}": leaf for index, leaf in enumerate(leaves)}
    CHECKPOINT.write(path, {"header": header.model_dump_json(), **arrays})


def load_checkpoint(path: Path) -> Training:
    arrays = CHECKPOINT.read(path)
    unfit = InputError(f"{path}: this checkpoint does not fit this version's training")
    try:
        header = _Header.model_validate_json(str(arrays.pop("header", "")))
    except pydantic.ValidationError as error:
        raise unfit from error
    run = Training(header.task, header.seed, header.recipe)
    blank, structure = jax.tree.flatten((run.learner, run.memory))
    if [leaf.shape for leaf in blank] != [array.shape for array in arrays.values()]:
        raise unfit
    run.learner, run.memory = jax.tree.unflatten(structure, arrays.values())
    run.round, run.history = header.round, header.history
    return run
