"""Loading a class from a user's own Python file."""

import hashlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from coach.errors import InputError
from coach.failure import describe_failure

T = TypeVar("T")

_folders: set[Path] = set()  # those that we added to the import path


def source_of(spec: str) -> str:
    """The file in `file.py:Class`. A built-in name has none."""
    file = spec.rpartition(":")[0]
    return file if file.lower().endswith(".py") else ""


def load_class(spec: str, base: type[T]) -> type[T]:
    """The class named by `path/to/file.py:Class`, which must derive from `base`."""
    file, name = source_of(spec), spec.rpartition(":")[2]
    if not file:
        raise InputError(f"{spec}: name the file and the class, as in my_team.py:MyTeam")
    module = _run(Path(file).expanduser())
    classes = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, base) and value is not base
    }
    if name not in classes:
        if isinstance(meant := vars(module).get(name), type) and meant is not base:
            raise InputError(
                f"{file}: {name} must derive from {base.__name__}, "
                f"as in `class {name}({base.__name__}):`"
            )
        found = f"It has {', '.join(classes)}." if classes else "It has none."
        raise InputError(f"{file} has no class {name} that derives from {base.__name__}. {found}")
    return classes[name]


def _use_folder(folder: Path) -> None:
    """Let a file import those beside it, and not their namesakes from another user's folder."""
    for other in _folders - {folder}:
        for name, module in list(sys.modules.items()):
            theirs = getattr(module, "__file__", None) == str(other / f"{name}.py")
            if theirs and (folder / f"{name}.py").is_file():
                del sys.modules[name]
    if str(folder) in sys.path and folder not in _folders:
        return
    _folders.add(folder)
    ours = [str(other) for other in (folder, *(_folders - {folder}))]
    sys.path[:] = [entry for entry in sys.path if entry not in ours] + ours


def _run(path: Path) -> ModuleType:
    """Run the file afresh, so that two teams from one file share no globals."""
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    path = path.resolve()
    name = f"{path.stem}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    spec = importlib.util.spec_from_loader(name, loader=None, origin=str(path))
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    module.__file__ = str(path)
    _use_folder(path.parent)
    try:
        # Compiled from source: cached bytecode can miss an edit made within the same second.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"{path.name} failed to load:\n{describe_failure(error)}") from error
    return module
