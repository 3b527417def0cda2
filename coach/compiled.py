"""Numba, behind a decorator that keeps a function's type and never runs stale code."""

import sys
import zlib
from array import array
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, EnumType
from operator import itemgetter
from types import CodeType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, cast

import numba
import numba.extending
import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

_LIBRARIES = {"numba", "numpy", *sys.stdlib_module_names}


def kernel(function: Function) -> Function:
    """Compile on the first call and keep the result on disk for later runs."""
    options: dict[str, Any] = {"no_cfunc_wrapper": True, "_nrt": True}  # it may make arrays
    dispatcher: Any = numba.njit(function, **options)

    def compile_first(signature: object) -> object:
        # Numba builds constants and called functions into the code, but notices edits to the
        # kernel's own file only. It names its cache after the function, so the name covers them.
        del dispatcher.compile
        parts = [function.__code__.co_filename, *_inputs(function, (), set())]
        function.__qualname__ += f"_{zlib.crc32(repr(parts).encode()):x}"
        with suppress(RuntimeError):  # with no folder to write in, every run compiles
            dispatcher.enable_caching()
        return dispatcher.compile(signature)

    dispatcher.compile = compile_first
    return cast(Function, dispatcher)


def subkernel(function: Function) -> Function:
    """Compile into each kernel that calls it. From Python it runs as Python. It makes no arrays."""
    register = numba.extending.register_jitable(error_model="numpy", _nrt=False)
    return register(function)


_Floats = array[float] if TYPE_CHECKING else array


class Record(_Floats):  # type: ignore[misc,valid-type]
    """Named floats with defaults, which kernels read in place. They would copy a named tuple."""

    _defaults: ClassVar[dict[str, float]]

    def __init_subclass__(cls) -> None:
        cls._defaults = {name: getattr(cls, name) for name in cls.__annotations__}
        for index, name in enumerate(cls._defaults):
            setattr(cls, name, property(itemgetter(index)))
        layout = numba.from_dtype(np.dtype([(name, "f8") for name in cls._defaults]))
        numba.extending.typeof_impl.register(cls)(lambda *_: layout)

    def __new__(cls, **values: float) -> Self:
        if unknown := values.keys() - cls._defaults.keys():
            raise TypeError(f"{cls.__name__} has no {', '.join(unknown)}")
        return cast(Self, super().__new__(cls, "d", (cls._defaults | values).values()))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @property
    def data(self) -> Self:
        """Where Numba looks for a record's bytes."""
        return self

    def replaced(self, **changes: float) -> Self:
        return type(self)(**dict(zip(self._defaults, self, strict=True)) | changes)


def _inputs(value: Any, names: tuple[str, ...], seen: set[object]) -> Iterator[object]:
    """What compiled code takes from a value. `names` are the attributes that it may read."""
    value = value.py_func if numba.extending.is_jitted(value) else value
    inner: list[Any] = []
    if isinstance(value, FunctionType | ModuleType | type):
        key = (value, names) if isinstance(value, ModuleType) else value
        if key in seen or _is_library(value):
            yield value.__name__.rpartition(".")[2]
            return
        seen.add(key)
    if isinstance(value, FunctionType):
        names = _names(value.__code__)
        inner = [value.__code__, value.__defaults__, *value.__annotations__.values()]
        inner += [cell.cell_contents for cell in value.__closure__ or ()]
        inner += map(value.__globals__.get, names)
    elif isinstance(value, CodeType):
        inner = [value.co_code, value.co_names, *value.co_consts]
    elif isinstance(value, ModuleType):
        inner = [*map(vars(value).get, names)]
    elif isinstance(value, EnumType):
        inner = [*value.__members__.values()]
    elif isinstance(value, type):  # a NamedTuple
        inner = [getattr(value, "_fields", ()), *getattr(value, "__annotations__", {}).values()]
        inner += getattr(value, "_field_defaults", {}).values()
    elif isinstance(value, tuple):
        inner = [type(value), *value]
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, zlib.crc32(value.tobytes())
    elif isinstance(value, int | float | complex | str | bytes | np.generic | np.dtype | Enum):
        yield value
    for part in inner:
        yield from _inputs(part, names, seen)


def _is_library(value: Any) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else value.__module__
    return str(module).partition(".")[0] in _LIBRARIES


def _names(code: CodeType) -> tuple[str, ...]:
    nested = (_names(const) for const in code.co_consts if isinstance(const, CodeType))
    return sum(nested, code.co_names)
