"""The `coach report` command."""

from pathlib import Path
from typing import Annotated

import typer

from tools.options import Json


def register(app: typer.Typer) -> None:
    app.command("report")(report)


def report(
    file: Annotated[
        Path | None,
        typer.Argument(
            help="Our recording, the league's log, or a tournament's results file.",
            show_default="the last field match",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="PAGE.html",
            help="The page to write.",
            show_default="NAME.html in this folder; none with --json",
        ),
    ] = None,
    as_json: Json = False,
    match: Annotated[
        int | None,
        typer.Option(min=1, help="Which of a log's matches.", show_default="the longest"),
    ] = None,
    config: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="The ball and robots that the tracker assumes.",
            show_default="the preset nearest to the log's field",
        ),
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the page.")] = False,
) -> None:
    """Write a page about a match or a tournament, to open in any browser."""
    from drivers.recording.archive import latest_recording
    from tools.report.printing import print_report

    file = file or latest_recording()
    if not (out or as_json):
        out = Path(file.name.removesuffix(".gz") or "report").with_suffix(".html")
    print_report(file, out, as_json, match, config, overwrite)
