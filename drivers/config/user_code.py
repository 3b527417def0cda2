"""Loading a class from a user's own Python file."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from coach.errors import InputError
from coach.failure import describe_failure
from drivers.config import tuned_name
from drivers.config.user_modules import is_beside, run_file

T = TypeVar("T")


def source_of(spec: str) -> str:
    """The file in `file.py:Class`. A built-in name has none."""
    file = tuned_name.split(spec)[0].rpartition(":")[0]
    return file if file.lower().endswith(".py") else ""


def load_class(spec: str, base: type[T]) -> type[T]:
    """The class named by `path/to/file.py:Class`, which must derive from `base`."""
    file, name = source_of(spec), tuned_name.split(spec)[0].rpartition(":")[2]
    if not file:
        raise InputError(f"{spec}: name the file and the class, as in my_team.py:MyTeam")
    path = Path(file).expanduser()
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    try:
        module = run_file(path.resolve())
    except (Exception, SystemExit) as error:
        raise InputError(f"{path.name} failed to load:\n{describe_failure(error)}") from error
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


def source_files(spec: str) -> list[Path]:
    """The file in `file.py:Class` and the modules beside it that it may import. None is run."""
    files = [Path(file).expanduser().resolve()] if (file := source_of(spec)) else []
    for source in files:  # grows as imports are found
        folder = files[0].parent
        for top in {name.partition(".")[0] for name in _imported_names(source)}:
            if top.isidentifier() and is_beside(top, folder):
                found = (*folder.glob(f"{top}.py"), *folder.glob(f"{top}/**/*.py"))
                files += [path for path in found if path not in files]
    return sorted(files)


def _imported_names(source: Path) -> Iterator[str]:
    with suppress(OSError, SyntaxError, ValueError):  # loading the file explains these
        for node in ast.walk(ast.parse(source.read_bytes())):
            match node:
                case ast.ImportFrom(module=str(name)):
                    yield name
                case ast.Import(names=names) | ast.ImportFrom(names=names):
                    yield from (alias.name for alias in names)
                case (
                    ast.Call(args=[ast.Constant(str(name)), *_])
                    | ast.Call(args=[ast.JoinedStr([ast.Constant(str(name)), *_]), *_])
                ) if "import" in ast.unparse(node.func):
                    yield name
