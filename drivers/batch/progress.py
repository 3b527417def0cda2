"""Progress on standard error: a bar on a terminal, otherwise a line at each tenth."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from drivers.terminal_text import printable_lines

T = TypeVar("T")

_console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def tell(message: str) -> None:
    _console.print(printable_lines(message))


def counted(items: Iterable[T], done: int, total: int, label: str = "") -> Iterator[T]:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn(), TimeElapsedColumn())
    bar = Progress(*columns, console=_console, transient=True, disable=not _console.is_terminal)
    with bar:
        task = bar.add_task(label or "Matches", total=total, completed=done)
        for count, item in enumerate(items, done + 1):
            yield item
            bar.advance(task)
            if bar.disable and not label and count * 10 // total > (count - 1) * 10 // total:
                tell(f"{count} of {total} matches played")
