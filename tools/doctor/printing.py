"""Printing findings, and the settings that fix them."""

from collections.abc import Iterable
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from coach.errors import CoachError
from drivers.doctor.findings import Finding, Verdict
from drivers.terminal_text import printable

_UNWRAPPED = 1000  # columns, in a file or a pipe
_COLOURS = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FIX: "bold red"}


def print_findings(findings: Iterable[Finding]) -> int:
    """Print each as it comes. Returns how many need fixing."""
    console, faults = Console(), 0
    if not console.is_terminal:
        console.width = _UNWRAPPED
    for finding in findings:
        row = Table.grid(padding=(0, 1))
        for width in (4, 9, None):
            row.add_column(width=width, overflow="fold")
        verdict = Text(finding.verdict, _COLOURS[finding.verdict])
        row.add_row(verdict, Text(finding.topic), Text(printable(finding.text)))
        if finding.fix:
            row.add_row("", "", Text(f"-> {printable(finding.fix)}", "bold"))
        with console.capture() as capture:
            console.print(row)
        print(*(line.rstrip() for line in capture.get().splitlines()), sep="\n", flush=True)
        faults += finding.verdict is Verdict.FIX
    return faults


def print_settings(path: Path) -> None:
    lines = path.read_text(encoding="utf-8").splitlines()
    print("", *(f"    {printable(line)}".rstrip() for line in lines), "", sep="\n")
    print(f"Wrote {path}. Run this again with --config {path} to confirm it.", flush=True)


def conclude(faults: int) -> None:
    if faults:
        raise CoachError(f"{faults} thing{'s' * (faults > 1)} to fix")
    print("Nothing to fix.")
