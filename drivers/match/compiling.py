"""The first start, on which Numba compiles its kernels."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from coach.settings import Settings
from drivers.channel import Channel, Child
from drivers.config.strategy_file import load_strategy
from drivers.terminal_text import tell


@contextmanager
def compiling(settings: Settings, built_in: Sequence[str]) -> Iterator[None]:
    """Name each kernel that has to be compiled, which takes seconds but happens once.

    The strategies come last, so meanwhile another core puts those named into Numba's cache.
    """
    from numba.core.event import Event, Listener, install_listener

    class Progress(Listener):
        depth = kernels = 0

        def on_start(self, event: Event) -> None:
            if self.depth == 0:
                self.kernels += 1
                name = event.data["dispatcher"].py_func.__name__
                once = " (only the first run takes this long)" if self.kernels == 1 else ""
                tell(f"compiling kernel {self.kernels}: {name}{once}")
                if once and built_in:
                    stack.callback(Child(_prepare, settings, built_in).close, 0.0)
            self.depth += 1

        def on_end(self, event: Event) -> None:
            self.depth -= 1

    with ExitStack() as stack, install_listener("numba:compile", Progress()):
        yield


def _prepare(_: Channel, settings: Settings, names: Sequence[str]) -> None:
    for name in dict.fromkeys(names):
        strategy = load_strategy(name)
        strategy.navigator(settings)
        strategy.prepare(settings)
