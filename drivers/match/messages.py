"""Telling the user things outside any view."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from drivers.terminal_text import printable


def tell(text: str) -> None:
    with suppress(OSError):  # the terminal may have hung up
        print(f"coach: {printable(text)}", file=sys.stderr, flush=True)


@contextmanager
def compile_progress() -> Iterator[None]:
    """Name each kernel that Numba has to compile, which takes seconds but happens once."""
    from numba.core.event import Event, Listener, install_listener

    class Progress(Listener):
        depth = kernels = 0

        def on_start(self, event: Event) -> None:
            if self.depth == 0:
                self.kernels += 1
                name = event.data["dispatcher"].py_func.__name__
                once = " (only the first run takes this long)" if self.kernels == 1 else ""
                tell(f"compiling kernel {self.kernels}: {name}{once}")
            self.depth += 1

        def on_end(self, event: Event) -> None:
            self.depth -= 1

    with install_listener("numba:compile", Progress()):
        yield
