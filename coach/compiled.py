"""Numba, behind a decorator that keeps a function's type."""

import zlib
from collections.abc import Callable
from functools import cache
from inspect import isfunction
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numba.extending

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGES = ("coach.", "drivers.", "tools.")


def kernel(function: Function) -> Function:
    """Compile on the first call and keep the result on disk for later runs."""
    # Numba notices edits to the kernel's own file only. It names its cache after the function,
    # so a name that depends on the other files keeps an edit to them from going unnoticed.
    others = _files_called(function) - {function.__code__.co_filename}
    if others:
        function.__qualname__ += f"_{sum(map(_checksum, others)) % 2**32:x}"
    try:
        return cast(Function, numba.njit(cache=True)(function))
    except RuntimeError:  # with no folder to write in, every run compiles
        return cast(Function, numba.njit(function))


def _files_called(function: Callable[..., Any]) -> set[str]:
    """The files of the project's functions that this one's module has, and of all they call."""
    found, waiting = set(), list(function.__globals__.values())
    while waiting:
        value = waiting.pop()
        value = value.py_func if numba.extending.is_jitted(value) else value
        if isfunction(value) and value.__module__.startswith(_PACKAGES) and value not in found:
            found.add(value)
            waiting += map(value.__globals__.get, value.__code__.co_names)
    return {value.__code__.co_filename for value in found} - {__file__}


@cache
def _checksum(file: str) -> int:
    return zlib.crc32(Path(file).read_bytes())
