"""Short hashes that tell whether code or data has changed."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[1]
_NOT_CODE = (".pyc", ".nbi", ".nbc", ".tmp")


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def code_digest(folders: Iterable[str]) -> str:
    """Of this program's folders: the same wherever one version is, whatever its line ends."""
    paths = {
        path.relative_to(PROGRAM).as_posix(): path
        for folder in folders
        for path in files_in(PROGRAM / folder)
    }
    contents = (paths[name].read_bytes().replace(b"\r\n", b"\n") for name in sorted(paths))
    return digest(b"\0".join(contents))


def files_in(folder: Path) -> Iterator[Path]:
    """All files below a folder, except hidden ones and Python's and Numba's caches."""
    for path in folder.rglob("*"):
        if path.is_file() and path.suffix not in _NOT_CODE and not path.name.startswith("."):
            yield path
