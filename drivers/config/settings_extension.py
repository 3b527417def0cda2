"""Writing a settings file that extends another."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any

import tomli_w

from coach.errors import InputError
from drivers.new_file import claim, whole_file
from drivers.settings_file import load_settings, preset_names, users_files


def numbered(stem: str) -> Iterator[Path]:
    """STEM.toml, STEM-2.toml, and so on, for finding a name that is free."""
    return (Path(f"{stem}-{n}.toml" if n > 1 else f"{stem}.toml") for n in count(1))


def claim_settings(
    out: Path | None,
    stem: str,
    base: str | None,
    overwrite: bool,
    companions: Callable[[Path], Iterable[Path]],
) -> Path:
    """Check, before any long work, a settings file that will extend `base`, and those beside it.

    Without `out`, it is the first of STEM.toml, STEM-2.toml and so on that is free.
    """
    if out and out.suffix.lower() != ".toml":
        raise InputError(f"--out names a settings file, so it must end in .toml: {out}")
    if out and base:
        check_not_extended(out, base)
    names = numbered(stem)
    out = out or next(n for n in names if not any(p.exists() for p in (n, *companions(n))))
    for path in (out, *companions(out)):
        if not (overwrite and path.is_file()):
            claim(path, "choose another --out, or replace it with --overwrite")
    return out


def check_not_extended(path: Path, base: str) -> None:
    """Refuse to replace `base`, or a file that it extends, with a file that extends it."""
    if path.exists() and any(map(path.samefile, users_files(base))):
        raise InputError(f"{path} would be a file that extends itself, so --out must name another")


def write_extension(path: Path, base: str, keys: Mapping[str, Any], comment: str) -> None:
    """Write `keys` as changes to `base`, a preset or file. A result that cannot load is refused."""
    check_not_extended(path, base)
    text = f"# {comment}\n" + tomli_w.dumps({"extends": _reference(base, path.parent), **keys})
    with whole_file(path) as file:
        file.write(text.encode())
        file.flush()
        load_settings(file.name)


def _reference(base: str, folder: Path) -> str:
    """Relative where it can be, so that the files can move to another laptop together."""
    if base.lower() in preset_names():
        return base
    target, folder = Path(base).expanduser().resolve(), folder.resolve()
    same_drive = target.anchor == folder.anchor
    return (Path(os.path.relpath(target, folder)) if same_drive else target).as_posix()
