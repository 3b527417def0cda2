"""Prints a strategy's parameters, and what a search has made of them."""

import json
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table

from coach.errors import install_hint
from coach.settings.parameters import describe
from drivers.config import tuned_name
from drivers.config.strategy_file import load_strategy
from drivers.settings_file import load_settings
from drivers.terminal_text import printable
from drivers.tuning.tuning import Tuned, verdict


def print_parameters(name: str, config: str, as_json: bool) -> None:
    strategy = load_strategy(name)
    strategy.configure(load_settings(config).blue)
    found = list(describe(strategy.parameters))
    if as_json:
        print(json.dumps({"parameters": [each._asdict() for each in found]}))
        return
    rows = [(p.name, f"{p.value:g}", f"{p.low:g} to {p.high:g}", p.unit, p.reason) for p in found]
    _print_table(("Parameter", "Value", "Bounds", "Unit", "Meaning"), rows)


def print_tuned(tuned: Tuned, name: str, as_json: bool) -> None:
    gain = tuned.gain
    if as_json:
        found = {"parameters": tuned.values, "settings": str(tuned.out), "gain_shown": gain.shown}
        print(json.dumps(found | gain._asdict()))
        return
    rows = [(p.name, f"{p.value:g}", f"{tuned.values[p.name]:g}", p.unit) for p in tuned.start]
    _print_table(("Parameter", "Before", "After", "Unit"), rows)
    print(f"Against the pool: {gain.before:+.2f} goals a minute before, {gain.after:+.2f} after.")
    print(verdict(gain))
    use = f"coach --blue {tuned_name.split(name)[0]}@{tuned.out}"
    print(printable(f"Wrote {tuned.out}." + f" Use it with: {use}" * gain.shown))
    no_plot = f"No plot, as Matplotlib is missing: {install_hint('plot')}"
    print(printable(f"The search is drawn in {tuned.plot}.") if tuned.plot else no_plot)


def _print_table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> None:
    table = Table(*headings, box=None)
    for row in rows:
        table.add_row(*map(printable, row))
    Console(markup=False, emoji=False, highlight=False).print(table)
