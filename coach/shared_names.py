"""Letting a user's script have packages with the same names as ours.

Python keeps one package of each name. With this finder, a module that is missing from that one is
taken from the other, so `import coach` works beside a user's own `drivers` or `tools` folder.
"""

import sys
import warnings
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

_PROGRAM = Path(__file__).resolve().parents[1]


class SharedNames:
    """For the end of `sys.meta_path`, where it is asked only if the ordinary import fails."""

    def __init__(self, *packages: str) -> None:
        self._packages = packages

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        package = name.rpartition(".")[0]
        if package not in self._packages:
            return None
        ours = _PROGRAM / package
        theirs = [
            Path(entry, package)
            for entry in sys.path
            if not Path(entry, "coach", "__init__.py").exists()
        ]
        for file in (file for folder in theirs for file in folder.glob("[!_]*")):
            if (ours / file.stem).is_dir() or (ours / f"{file.stem}.py").exists():
                warnings.warn(
                    f"Rename {file}: coach has a {package}.{file.stem} too.", stacklevel=1
                )
        return PathFinder.find_spec(name, [str(folder) for folder in (ours, *theirs)])
