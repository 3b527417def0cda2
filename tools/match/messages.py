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
        depth = 0

        def on_start(self, event: Event) -> None:
            if self.depth == 0:
                name = event.data["dispatcher"].py_func.__name__
                tell(f"compiling {name}, which later runs will not need to do ...")
            self.depth += 1

        def on_end(self, event: Event) -> None:
            self.depth -= 1

    with install_listener("numba:compile", Progress()):
        yield
