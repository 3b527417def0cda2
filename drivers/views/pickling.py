"""Makes a strategy's shapes safe to pickle, for the window's process."""

import importlib.util
import pickle
import sys
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from coach.model.drawing import MOST_SHAPES, Shading, Shape
from coach.snapshot import Snapshot


@dataclass(frozen=True)
class _PickledSampler:
    """A sampler that is unpickled only when its layer is on, since its module may be heavy."""

    pickled: bytes
    module: str
    file: str | None

    def __call__(self, x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.float64]:
        if not self.pickled:
            raise ValueError("its sampler must be a module's function, or a partial of one")
        try:
            sample = pickle.loads(self.pickled)
        except ModuleNotFoundError:  # a module that pytest loaded by its path
            spec = importlib.util.spec_from_file_location(self.module, self.file)
            if spec is None or spec.loader is None:
                raise
            sys.modules[self.module] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(sys.modules[self.module])
            sample = pickle.loads(self.pickled)
        return np.asarray(sample(x, y))


def picklable(snapshot: Snapshot) -> Snapshot:
    """A copy that always pickles. A sampler that cannot be pickled fails only its own layer."""
    teams = (
        report._replace(shapes=tuple(map(_with_pickled_sampler, report.shapes[:MOST_SHAPES])))
        for report in snapshot.teams
    )
    return snapshot._replace(teams=tuple(teams))


def _with_pickled_sampler(shape: Shape) -> Shape:
    if not isinstance(shape, Shading):
        return shape
    try:
        pickled = pickle.dumps(shape.sample)
    except (pickle.PicklingError, AttributeError, TypeError):
        pickled = b""
    function = shape.sample.func if isinstance(shape.sample, partial) else shape.sample
    module = getattr(function, "__module__", "")
    file = getattr(sys.modules.get(module), "__file__", None)
    return Shading(_PickledSampler(pickled, module, file), shape.layer)
