"""Reading a small text file that a person wrote."""

from pathlib import Path

from coach.errors import InputError

MAX_CHARACTERS = 1_000_000


def read_text(path: Path, limit: int = MAX_CHARACTERS) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text. Save it as UTF-8.") from error
    if len(text) > limit:
        raise InputError(f"{path}: a file may hold at most {limit:,} characters")
    return text
