"""Getting a strategy's shapes to the window's process."""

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
class _Sealed:
    """A sampler that is unpickled only when its layer is on, since its module may be heavy."""

    parcel: bytes
    module: str
    file: str | None

    def __call__(self, x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.float64]:
        if not self.parcel:
            raise ValueError("its sampler must be a module's function, or a partial of one")
        try:
            sample = pickle.loads(self.parcel)
        except ModuleNotFoundError:  # a user's strategy file, which was loaded by its path
            spec = importlib.util.spec_from_file_location(self.module, self.file)
            if spec is None or spec.loader is None:
                raise
            sys.modules[self.module] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(sys.modules[self.module])
            sample = pickle.loads(self.parcel)
        return np.asarray(sample(x, y))


def portable(snapshot: Snapshot) -> Snapshot:
    """A snapshot that pickles: a sampler that does not spoils only its own layer."""
    teams = (
        report._replace(shapes=tuple(map(_sealed, report.shapes[:MOST_SHAPES])))
        for report in snapshot.teams
    )
    return snapshot._replace(teams=tuple(teams))


def _sealed(shape: Shape) -> Shape:
    if not isinstance(shape, Shading):
        return shape
    try:
        parcel = pickle.dumps(shape.sample)
    except (pickle.PicklingError, AttributeError, TypeError):
        parcel = b""
    function = shape.sample.func if isinstance(shape.sample, partial) else shape.sample
    module = getattr(function, "__module__", "")
    file = getattr(sys.modules.get(module), "__file__", None)
    return Shading(_Sealed(parcel, module, file), shape.layer)
