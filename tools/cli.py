"""The `coach` command. Commands import their working parts only when run, to keep --help quick."""

import importlib
import sys
from pathlib import Path
from typing import Any

import typer

from coach.errors import CoachError, InputError
from drivers.terminal_text import printable_lines


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    for command in sorted(Path(__file__).parent.glob("*/command.py")):
        importlib.import_module(f"tools.{command.parent.name}.command").register(app)
    return app


def _show_flags_bare(command: Any) -> None:
    """Typer's help shows a flag as `--fast <bool>`, although it takes no value."""
    for parameter in command.get_params(command.context_class(command)):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for inner in getattr(command, "commands", {}).values():
        _show_flags_bare(inner)


def main() -> None:
    command = typer.main.get_command(build_app())
    _show_flags_bare(command)
    try:
        command(prog_name="coach")
    except CoachError as error:
        print("coach:", printable_lines(str(error)), file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
