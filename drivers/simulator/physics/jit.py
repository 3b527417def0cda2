"""Compiling the functions that only kernels call."""

from typing import cast

from numba.extending import register_jitable

from coach.compiled import Function


def subkernel(function: Function) -> Function:
    """Compile into each kernel that calls it, with no cache of its own that could go stale."""
    return cast(Function, register_jitable(error_model="numpy", _nrt=False)(function))
