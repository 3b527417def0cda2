"""Making files without losing any."""

import errno
from pathlib import Path

from coach.errors import CoachError, InputError


class DiskFullError(CoachError):
    pass


def claim(path: Path, advice: str = "choose another name") -> None:
    """Make an empty file, and its folder. A file that already holds something is refused."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder: give a file's name")
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
        elif path.stat().st_size:
            raise InputError(f"{path} already exists: {advice}")
    except OSError as error:
        raise write_failure(path, error) from error


def write_failure(path: Path, error: OSError) -> CoachError:
    kind = DiskFullError if error.errno in (errno.ENOSPC, errno.EDQUOT) else InputError
    return kind(f"cannot write {path}: {error.strerror}")
