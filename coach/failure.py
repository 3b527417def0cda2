"""Telling users where their own code failed."""

import os
import re
import sysconfig
import traceback
from pathlib import Path

_PROJECT = Path(__file__).resolve().parent.parent
_NOT_THE_USERS = (
    *(f"{_PROJECT / package}{os.sep}" for package in ("coach", "drivers", "tools")),
    *(sysconfig.get_path(place) for place in ("stdlib", "purelib")),
    "<",
)
_PRIVATE_PACKAGE = re.compile(r"drivers\.config\.user_modules\.load\w+\.")  # holds their modules


def describe_failure(error: BaseException) -> str:
    """The error with the lines of the user's code that led to it, and none of ours."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_NOT_THE_USERS)]
    if not theirs and not isinstance(error, SyntaxError):
        theirs = frames[-1:]
    lines = traceback.format_list(theirs[-3:]) + traceback.format_exception_only(error)
    return _PRIVATE_PACKAGE.sub("", "".join(lines).rstrip())
