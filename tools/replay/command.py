"""The `coach replay` command."""

from pathlib import Path
from typing import Annotated

import typer

from hw_configs import DEFAULT_PRESET
from tools.options import TrackerConfig


def register(app: typer.Typer) -> None:
    app.command("replay")(replay)


def replay(
    file: Annotated[
        Path | None,
        typer.Argument(
            help="Our recording or the league's, .log or .log.gz.",
            show_default="the last field match",
        ),
    ] = None,
    csv: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Write the tracked world here, and open no window."),
    ] = None,
    config: TrackerConfig = DEFAULT_PRESET,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --csv replace OUT.")] = False,
) -> None:
    """Watch a recording, or export it."""
    from drivers.match.messages import tell
    from drivers.recording.archive import latest_recording
    from drivers.settings_file import load_settings

    settings = load_settings(config)
    if file is None:
        file = latest_recording()
        tell(f"replaying {file}")
    if csv:
        from drivers.replay.export import export

        export(file, csv, settings, overwrite)
    else:
        from drivers.replay.screen import watch

        watch(file, settings)
