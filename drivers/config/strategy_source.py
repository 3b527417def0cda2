"""Where a match's strategy came from, so that it can be loaded again."""

import inspect
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coach.errors import InputError
from coach.strategies import BUILT_IN, DEFAULT_STRATEGY
from coach.strategy import Strategy
from drivers.config.strategy_file import load_strategy
from drivers.config.user_code import source_files, source_of

Player = Strategy | type[Strategy] | str


class StrategySource(NamedTuple):
    player: type[Strategy] | str
    stamps: tuple[tuple[Path, object], ...] = ()  # of the files behind a "file.py:Class"

    @staticmethod
    def of(player: Player | None) -> "StrategySource":
        """Take it before loading, so that a file saved meanwhile counts as changed."""
        player = DEFAULT_STRATEGY if player is None else player
        if not isinstance(player, str):
            return StrategySource(player if isinstance(player, type) else type(player))
        files = source_files(player)
        return StrategySource(_absolute(player), tuple((path, _stamp(path)) for path in files))

    @property
    def changed(self) -> bool:
        """Whether one of its files has been saved since."""
        return any(_stamp(path) != stamp for path, stamp in self.stamps)

    @property
    def name(self) -> str:
        """What `--blue` would take in any folder. A notebook's class has only its own name."""
        if isinstance(kind := self.player, str):
            return kind
        for name, place in BUILT_IN.items():
            module, _, class_name = place.partition(":")
            if kind.__name__ == class_name and kind.__module__.startswith(module):
                return name
        with suppress(TypeError, OSError):
            return f"{Path(inspect.getfile(kind)).resolve()}:{kind.__name__}"
        return kind.__name__


def new_strategy(player: Player | None) -> Strategy:
    """The strategy for an instance, a class, a built-in name or "file.py:Class"."""
    if player is None or isinstance(player, str):
        return load_strategy(DEFAULT_STRATEGY if player is None else player)
    strategy = player() if isinstance(player, type) else player
    if not isinstance(strategy, Strategy):
        raise InputError(f"{player!r:.60} is no strategy: derive it from coach.Strategy")
    return strategy


def short_name(name: str) -> str:
    """Without the folder of a "file.py:Class"."""
    file = source_of(name)
    return Path(file).name + name[len(file) :]


def _absolute(name: str) -> str:
    file = source_of(name)
    return f"{Path(file).expanduser().resolve()}{name[len(file) :]}" if file else name


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
