"""Compiling the functions that only kernels call."""

from numba.extending import register_jitable

from coach.compiled import Function

# Arithmetic may be reordered, but NaN and infinity keep their meaning.
_compile = register_jitable(
    error_model="numpy",
    fastmath={"contract", "reassoc", "arcp", "nsz"},
    forceinline=True,
    _nrt=False,
)


def inlined(function: Function) -> Function:
    """A `subkernel` with quicker arithmetic, which repeats exactly only if it is inlined."""
    return _compile(function)
