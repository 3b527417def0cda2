"""Standings on a terminal."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from drivers.batch.progress import tell
from drivers.batch.sport import Outcome
from drivers.batch.standings import Standing
from drivers.terminal_text import printable

RECORD_HEADINGS = ("Played", "Won", "Drawn", "Lost", "Wins (95%)")


def record_cells(standing: Standing) -> tuple[object, ...]:
    low, high = standing.win_interval
    wins = f"{standing.win_rate:.0%} ({low * 100:.0f}-{high * 100:.0f})"
    return (standing.played, standing.won, standing.drawn, standing.lost, wins)


def print_table(
    title: str, headings: Sequence[str], rows: Iterable[Sequence[object]], names: int = 1
) -> None:
    """The first `names` columns are text, the others figures."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for number, heading in enumerate(headings):
        table.add_column(heading, justify="left" if number < names else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 1000)
    console.print(Text(title, style="bold"), table, "", sep="\n")


def tell_forfeits(outcomes: Iterable[Outcome]) -> None:
    """For each entrant that forfeited: how often, and why the first time."""
    cases: dict[str, list[str]] = {}
    for job, _, forfeits in outcomes:
        for seat, reason in forfeits.items():
            cases.setdefault(job.entrants[seat], []).append(f"{job}: {reason}")
    for name, reasons in cases.items():
        tell(f"{name} forfeited {len(reasons)} of its matches, first {reasons[0]}")
