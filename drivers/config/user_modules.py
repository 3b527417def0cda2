"""Running a user's file, and the modules beside it, in a package of their own.

Python has one table of modules, in which two teams' `tactics`, or a team's `tools` and ours, would
take each other's place. So each load makes a private package, and an `import` in the user's code
looks there first. The package's name spells out the file's path, which lets any process import it:
that is how a pickled function of the user's reaches the window.
"""

import builtins
import importlib
import importlib.util
import os
import sys
from collections.abc import Sequence
from functools import lru_cache, partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from itertools import cycle
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

__path__: list[str] = []  # the private packages are submodules of this module

_PREFIX = f"{__name__}."
_PROGRAM = Path(__file__).resolve().parents[2]
_OUR_PACKAGES = ("coach", "drivers", "tools", "hw_configs")
_slots = cycle(range(32))  # a load frees the modules of the 32nd before it
_compile = lru_cache(256)(partial(compile, mode="exec", dont_inherit=True))


def run_file(file: Path) -> ModuleType:
    """Run the file and its imports afresh, so that no two loads share any globals."""
    slot = f"{_PREFIX}load{next(_slots)}_"
    for name in [name for name in list(sys.modules) if name.startswith(slot)]:
        del sys.modules[name]
    importlib.invalidate_caches()
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))  # for a pickle that names one of the user's classes
    return importlib.import_module(f"{slot}{os.fsencode(file).hex()}.{_module_name(file)}")


def is_beside(name: str, folder: Path) -> bool:
    """Whether `import name`, in a file of this folder, means a module of this folder."""
    top = name.partition(".")[0]
    if top in sys.stdlib_module_names or top == "coach":
        return False
    spec = PathFinder.find_spec(top, [str(folder)])
    if spec is None or (folder == _PROGRAM and top in _OUR_PACKAGES):
        return False
    # A folder with no __init__.py is a package only if it has code: it may be a library's output.
    return bool(spec.origin) or any((folder / top).glob("*.py")) or not _is_installed(top)


def _is_installed(top: str) -> bool:
    spec = PathFinder.find_spec(top)
    return bool(spec and spec.origin)


def _module_name(file: Path) -> str:
    """The file's stem, unless a dot in it or a package of the same name rules that out."""
    taken = (file.with_suffix("") / "__init__.py").is_file()
    return "_main" if taken or "." in file.stem else file.stem


class _Imports:
    """`__import__` and `importlib.import_module` for the modules of one private package."""

    def __init__(self, package: str, folder: Path) -> None:
        self._package = package
        self._is_own = lru_cache(None)(partial(is_beside, folder=folder))
        self._importlib = ModuleType("importlib")
        vars(self._importlib).update(
            __getattr__=partial(getattr, importlib), import_module=self._import_module
        )

    def __call__(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        # C code, such as pickle's, passes an empty list and then looks the plain name up itself.
        if level or fromlist == [] or not self._is_own(name):
            module = builtins.__import__(name, globals, locals, fromlist, level)
            return self._importlib if module is importlib else module
        module = builtins.__import__(f"{self._package}.{name}", fromlist=fromlist)
        return module if fromlist else self._import_module(name.partition(".")[0])

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        name = importlib.util.resolve_name(name, package)
        own = not name.startswith(_PREFIX) and self._is_own(name)
        return importlib.import_module(f"{self._package}.{name}" if own else name)


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Compiled from source: cached bytecode can miss an edit made within the same second."""
        code: CodeType = _compile(self.get_data(self.path), self.path)
        return code

    def exec_module(self, module: ModuleType) -> None:
        package, file = _package_and_file(self.name)
        imports = _Imports(package, file.parent)
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": imports}
        super().exec_module(module)


def _package_and_file(name: str) -> tuple[str, Path]:
    """The private package that holds a module, and the file that it was made for."""
    package = _PREFIX + name.removeprefix(_PREFIX).partition(".")[0]
    return package, Path(os.fsdecode(bytes.fromhex(package.rpartition("_")[2])))


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(f"{_PREFIX}load"):
            return None
        package, file = _package_and_file(name)
        if name == package:
            root = ModuleSpec(name, None)
            root.submodule_search_locations = [str(file.parent)]
            return root
        if name == f"{package}.{_module_name(file)}":
            loader = _Loader(name, str(file))
            return importlib.util.spec_from_file_location(name, file, loader=loader)
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


sys.meta_path.insert(0, _Finder())
