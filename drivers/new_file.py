"""Making files without losing any."""

import errno
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coach.errors import CoachError, InputError


class DiskFullError(CoachError):
    pass


def claim(path: Path, advice: str = "choose another name") -> None:
    """Check, before any long work, that `path` holds nothing and can be written."""
    with writing(path):
        if path.is_dir():
            raise InputError(f"{path} is a folder: give a file's name")
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path.parent).close()
        elif path.stat().st_size:
            raise InputError(f"{path} already exists: {advice}")


def claim_export(out: Path, recording: Path, overwrite: bool) -> None:
    """Claim a file that is made from a recording, which even `overwrite` may not replace."""
    if out.exists() and out.samefile(recording):
        raise InputError(f"{out} is the recording itself: choose another name")
    if not (overwrite and out.is_file()):
        claim(out, "choose another name, or add --overwrite")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write into a message that names the file."""
    try:
        yield
    except OSError as error:
        kind = DiskFullError if error.errno in (errno.ENOSPC, errno.EDQUOT) else InputError
        raise kind(f"cannot write {path}: {error.strerror}") from error
