"""The `coach replay` command."""

from pathlib import Path
from typing import Annotated

import typer

from coach.teams import Team
from hw_configs import DEFAULT_PRESET

WhatIfStrategy = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Who plays on in a what-if: a built-in strategy, or path/to/file.py:Class.",
        show_default="as recorded",
    ),
]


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
    config: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="The ball and robots that the tracker and a what-if assume.",
            show_default=f"the preset with the nearest field; {DEFAULT_PRESET} for --csv",
        ),
    ] = None,
    blue: WhatIfStrategy = None,
    yellow: WhatIfStrategy = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --csv replace OUT.")] = False,
) -> None:
    """Watch a recording and play on from any moment of it, or export it."""
    from drivers.recording.archive import latest_recording
    from drivers.settings_file import load_settings
    from drivers.terminal_text import tell

    if file is None:
        file = latest_recording()
        tell(f"replaying {file}")
    if csv:
        from drivers.replay.export import export

        export(file, csv, load_settings(config or DEFAULT_PRESET), overwrite)
    else:
        from drivers.workbench.opening import watch_recording

        names = {Team.BLUE: blue, Team.YELLOW: yellow}
        watch_recording(file, config, {team: name for team, name in names.items() if name})
