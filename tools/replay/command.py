"""The `coach replay` command."""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command("replay")(replay)


def replay(
    file: Annotated[Path, typer.Argument(help="Our recording or the league's, .log or .log.gz.")],
    csv: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Write the tracked world here, and open no window."),
    ] = None,
    config: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="The ball and robots that the tracker assumes.")
    ] = "2v2",
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --csv replace OUT.")] = False,
) -> None:
    """Watch a recording, or export it."""
    from drivers.settings_file import load_settings

    settings = load_settings(config)
    if csv:
        from tools.replay.export import export

        export(file, csv, settings, overwrite)
    else:
        from tools.replay.screen import watch

        watch(file, settings)
