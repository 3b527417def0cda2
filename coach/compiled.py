"""Numba, behind a decorator that keeps a function's type."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on the first call and keep the result on disk for later runs."""
    return cast(Function, numba.njit(cache=True)(function))
