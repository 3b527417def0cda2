"""What a check has found, and how that is shown."""

from enum import StrEnum
from typing import NamedTuple

from rich.console import Console
from rich.table import Table
from rich.text import Text

from drivers.terminal_text import printable

_UNWRAPPED = 1000  # columns, in a file or a pipe


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # a match can be played all the same
    FIX = "FIX"


class Finding(NamedTuple):
    verdict: Verdict
    topic: str
    text: str
    cure: str = ""


_COLOURS = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FIX: "bold red"}


def show(finding: Finding) -> None:
    console = Console()
    if not console.is_terminal:
        console.width = _UNWRAPPED
    row = Table.grid(padding=(0, 1))
    for width in (4, 9, None):
        row.add_column(width=width, overflow="fold")
    verdict, topic, text, cure = finding
    row.add_row(Text(verdict, _COLOURS[verdict]), Text(topic), Text(printable(text)))
    if cure:
        row.add_row("", "", Text(f"-> {printable(cure)}", "bold"))
    with console.capture() as capture:
        console.print(row)
    print(*(line.rstrip() for line in capture.get().splitlines()), sep="\n", flush=True)


def failure(topic: str, error: Exception) -> Finding:
    """Our errors name their own cures."""
    return Finding(Verdict.FIX, topic, str(error).replace("\n", " "))
