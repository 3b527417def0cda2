"""Finding out what users' code reads as it runs, so that saved results end when that changes.

A dependency is a file, a folder's listing ("maps/"), an installed package, or an environment
variable ("$NAME"). Each is noted with a fingerprint of what it held.
"""

import ast
import json
import os
import site
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, wraps
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any, NamedTuple

from drivers.fingerprint import PROGRAM, digest, files_in

WRITTEN = "written"  # in place of a fingerprint: the entrant itself wrote the file
LARGEST_HASHED = 50_000_000  # bytes; a larger file is known by its size and time


def _folders(paths: Iterable[str | Path]) -> tuple[str, ...]:
    forms = (form for path in paths for form in (Path(path).absolute(), Path(path).resolve()))
    return tuple(f"{form}{os.sep}" for form in forms)


_PACKAGES = _folders([*site.getsitepackages(), site.getusersitepackages()])
_OURS = _folders(PROGRAM / name for name in ("coach", "drivers", "tools", "hw_configs"))
_SYSTEM = _folders([sysconfig.get_path("stdlib"), "/proc", "/sys"])


class Note(NamedTuple):
    name: str
    fingerprint: str


def is_package(name: str) -> bool:
    return name.startswith(_PACKAGES)


def fingerprint(name: str, folder: Path = Path()) -> str:
    """Of what a dependency holds now. A relative name starts from `folder`."""
    if name.startswith("$"):
        return digest(repr(os.environ.get(name[1:])).encode())
    path = folder / name
    try:
        if name.endswith("/"):
            shown = (n.name for n in path.iterdir() if not n.name.startswith((".", "__pycache__")))
            return digest(repr(sorted(shown)).encode())
        if path.is_dir():
            return digest(repr(sorted(map(_stamp, files_in(path)))).encode())
        stamp = _stamp(path)
        small = path.is_file() and stamp[1] <= LARGEST_HASHED
        return digest(path.read_bytes() if small else repr(stamp).encode())
    except (OSError, ValueError):
        return "missing"


def mentioned_files(sources: Iterable[str]) -> Iterator[str]:
    """Files that users' modules name in a string. A C library opens these without Python."""
    for source in (Path(name) for name in sources if name.endswith(".py")):
        with suppress(OSError, SyntaxError, ValueError):
            for node in ast.walk(ast.parse(source.read_bytes())):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    for path in (source.parent / node.value, Path(node.value)):
                        with suppress(OSError, ValueError):
                            if path.is_file():
                                yield path.as_posix()


def read_notes(path: Path) -> frozenset[Note]:
    lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
    return frozenset(Note(*json.loads(line)) for line in lines)


class Watcher:
    """Notes this process's dependencies in a file at once, as a crash may depend on them too."""

    def __init__(self, notes: Path, user_files: Iterable[str], fail: Callable[[], None]) -> None:
        """`fail` is called if a note cannot be written."""
        self._notes, self._fail = notes.open("ab", buffering=0), fail
        self._folder = Path.cwd()
        parents = [(self._folder / name).resolve().parent for name in user_files]
        self._near = _folders([self._folder, *parents])  # named relatively, as on a cluster
        self._ignored = (*_OURS, *_folders([notes.parent]))
        self._names = lru_cache(None)(self._dependency)
        self._states: dict[str, object] = {}
        self._noted: set[Note] = set()
        self._own: set[str] = set()  # files that hold only what this process wrote
        self._busy = False

    def install(self) -> None:
        sys.addaudithook(self._audit)
        # Python has no audit event for "does this file exist?", nor for the environment.
        for module, name in ((os, "stat"), (os.path, "exists"), (os.path, "isfile")):
            setattr(module, name, _spied(getattr(module, name), self._probed))
        environment: Any = type(os.environ)
        environment.__getitem__ = _spied(environment.__getitem__, self._variable)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, _, flags = arguments
            anew = flags & (os.O_TRUNC | os.O_EXCL)
            if not (anew or flags & os.O_WRONLY):
                self._touched(path)
            if flags & (os.O_WRONLY | os.O_RDWR):
                self._written(path, anew)
        elif event == "os.rename":
            self._written(arguments[1], anew=True)
        elif event in ("sqlite3.connect", "ctypes.dlopen"):
            self._touched(arguments[0])
        elif event in ("os.listdir", "os.scandir") and "importlib" not in _caller():
            self._touched(arguments[0] or ".", listed=True)

    def _probed(self, path: object = None, *_: object) -> None:
        self._touched(path)

    def _variable(self, _: object, name: str) -> None:
        if not self._busy and not _caller().startswith((*_PACKAGES, *_OURS, *_SYSTEM)):
            self._note(f"${name}", lambda: True)

    def _touched(self, path: object, listed: bool = False) -> None:
        if not (name := self._name(path)) or name in self._own:
            return
        if is_package(name):
            self._note(name, lambda: True)
        elif listed:
            self._note(f"{name}/", lambda: (self._folder / name).stat().st_mtime_ns)
        else:
            self._note(name, lambda: _state(self._folder / name))

    def _written(self, path: object, anew: bool) -> None:
        if name := self._name(path):
            self._write(Note(name, WRITTEN))
            if anew:
                self._own.add(name)

    def _name(self, path: object) -> str:
        if self._busy or not isinstance(path, str | bytes | os.PathLike):
            return ""
        return self._names(os.path.abspath(os.fsdecode(path)))  # noqa: PTH100 - it tidies too

    def _note(self, name: str, state: Callable[[], object]) -> None:
        """`state` is cheap, and changes whenever the fingerprint may have. None skips the note."""
        self._busy = True  # our own reading is no dependency
        try:
            now: object = "missing"
            with suppress(OSError, ValueError):
                now = state()
            if now is not None and now != self._states.get(name):
                self._states[name] = now
                self._write(Note(name, fingerprint(name, self._folder)))
        finally:
            self._busy = False

    def _write(self, note: Note) -> None:
        if note not in self._noted:
            self._noted.add(note)
            try:
                self._notes.write(json.dumps(note).encode() + b"\n")
            except OSError:
                self._fail()

    def _dependency(self, text: str) -> str:
        """The name under which a full path is noted, or "" if it is none of the user's."""
        path = Path(text)
        if path.parent.name == "__pycache__" and path.suffix == ".pyc":
            text = source_from_cache(text) if path.name.count(".") == 2 else ""
        elif "__pycache__" in path.parts or {".nbi", ".nbc"} & set(path.suffixes):
            return ""
        if not text or f"{text}{os.sep}".startswith(self._ignored) or "-info" + os.sep in text:
            return ""
        for packages in _PACKAGES:
            if f"{text}{os.sep}".startswith(packages):
                top = text[len(packages) :].partition(os.sep)[0]
                return packages + top if top and not top.endswith("-info") else ""
        if f"{text}{os.sep}".startswith(_SYSTEM):
            return ""
        if f"{text}{os.sep}".startswith(self._near):
            with suppress(ValueError):  # on another Windows drive
                text = os.path.relpath(text, self._folder)
        return ("./" if text.startswith("$") else "") + Path(text).as_posix()


def _spied(function: Callable[..., Any], spy: Callable[..., None]) -> Callable[..., Any]:
    @wraps(function)
    def spied(*arguments: Any, **keywords: Any) -> Any:
        spy(*arguments)
        return function(*arguments, **keywords)

    return spied


def _caller() -> str:
    """The file of the code that called into `os`."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__") in (__name__, "os", "collections.abc"):
        frame = frame.f_back
    return frame.f_code.co_filename


def _state(path: Path) -> object:
    return _stamp(path) if path.is_file() or not path.exists() else None


def _stamp(path: Path) -> tuple[str, int, int]:
    status = path.stat()
    return path.name, status.st_size, status.st_mtime_ns
