"""The `coach` command. Commands import their working parts only when run, to keep --help quick."""

import importlib
import sys
from pathlib import Path

import typer

from coach.errors import CoachError, InputError
from drivers.terminal_text import printable_lines


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    for command in sorted(Path(__file__).parent.glob("*/command.py")):
        importlib.import_module(f"tools.{command.parent.name}.command").register(app)
    return app


def main() -> None:
    try:
        build_app()(prog_name="coach")
    except CoachError as error:
        print("coach:", printable_lines(str(error)), file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
