"""Compiling the functions that only kernels call."""

from numba.extending import register_jitable

from coach.compiled import Function

# Arithmetic may be reordered, which keeps results repeatable. NaN and infinity keep their meaning.
_compile = register_jitable(
    error_model="numpy",
    fastmath={"contract", "reassoc", "arcp", "nsz"},
    forceinline=True,
    _nrt=False,
)


def subkernel(function: Function) -> Function:
    """Compile into each kernel that calls it, with no wrapper or cache of its own."""
    return _compile(function)
