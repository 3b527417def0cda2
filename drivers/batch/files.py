"""The users' files that decide a result, and sending them to a cluster."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from coach.errors import InputError
from drivers.config.tuned_name import tuning_file
from drivers.config.user_code import source_files, source_of
from drivers.fingerprint import files_in
from drivers.settings_file import users_files

MAX_BYTES = 50_000_000


def portable(path: str | Path) -> str:
    """The path from the current folder, which a cluster's workers reproduce."""
    full = Path(path).expanduser().resolve()
    with suppress(ValueError):  # on another Windows drive
        full = Path(os.path.relpath(full, Path.cwd().resolve()))
    return full.as_posix()


def portable_entrant(entrant: str) -> str:
    if tuning := tuning_file(entrant):
        entrant = entrant.removesuffix(tuning) + portable(tuning)
    file = source_of(entrant)
    return portable(file) + entrant.removeprefix(file) if file else entrant


def line_up(entrants: Iterable[str]) -> dict[str, str]:
    """What to load, by the name in the standings. One that enters twice is numbered."""
    specs = {}
    seen: Counter[str] = Counter()
    for entrant in entrants:
        seen[entrant] += 1
        label = entrant if seen[entrant] == 1 else f"{entrant} ({seen[entrant]})"
        specs[label] = portable_entrant(entrant)
    return specs


def gather(entrants: Iterable[str], extra: Iterable[str | Path]) -> dict[str, bytes]:
    """The entrants' files, the modules that they import from beside them, and `extra`."""
    paths: list[Path] = []
    for entrant in entrants:
        paths += source_files(entrant)
        paths += users_files(tuning) if (tuning := tuning_file(entrant)) else []
    for path in map(Path, extra):
        paths += files_in(path) if path.is_dir() else [path]
    files: dict[str, bytes] = {}
    room = MAX_BYTES
    for name in sorted(set(map(portable, paths))):
        try:
            room -= Path(name).stat().st_size
            if room < 0:
                raise InputError(f"{name}: the entrants' files may hold {MAX_BYTES:,} bytes in all")
            files[name] = Path(name).read_bytes()
        except OSError as error:
            raise InputError(f"{name}: {error.strerror}") from error
    return files


def changed(files: Mapping[str, bytes]) -> list[str]:
    return [
        name
        for name, content in files.items()
        if not Path(name).is_file() or Path(name).read_bytes() != content
    ]


def unpack(files: Mapping[str, bytes], root: Path) -> Path:
    """Write the files inside `root`, and return the folder from which their paths hold."""
    depth = max((Path(name).parts.count("..") for name in files), default=0)
    folder = root.joinpath(*["_"] * depth)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = (folder / name).resolve()
        if not path.is_relative_to(root.resolve()):
            raise InputError(f"{name}: to send it to a cluster, move it to the current drive")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return folder
