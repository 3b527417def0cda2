"""Writing files whole or not at all, and never over one that the user did not give up."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from coach.errors import CoachError, InputError


class DiskFullError(CoachError):
    pass


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A file that takes `path`'s place once the block ends well. Until then `path` is untouched."""
    with writing(path):
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"cannot write {path}: it is read-only")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f"{target.name[:50]}.{os.getpid()}.part")
        try:
            with draft.open("wb") as file:
                with suppress(OSError):  # the file is new, or its disk keeps no permissions
                    shutil.copymode(target, draft)
                yield file
            with draft.open("ab") as file:  # the caller may have closed it
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_whole(path: Path, content: str | bytes) -> None:
    with whole_file(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def append_whole(path: Path, text: str) -> None:
    """Add `text` in one write, and take it back if the disk has room for only a part."""
    with writing(path), path.open("ab", buffering=0) as file:
        size, data = file.tell(), text.encode()
        if file.write(data) < len(data):
            file.truncate(size)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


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
