"""Command-line options that every contest has."""

from pathlib import Path
from typing import Annotated

import typer

from drivers import batch

_PANEL = "Running"
MAX_MATCHES, PATIENCE = batch.MAX_MATCHES, batch.PATIENCE

Seed = Annotated[int, typer.Option(min=0, max=2**31, help="The seed of the first match.")]
Workers = Annotated[
    int | None,
    typer.Option(
        min=1, max=512, help="Matches at once.", show_default="all cores", rich_help_panel=_PANEL
    ),
]
Cluster = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler.", rich_help_panel=_PANEL),
]
Results = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Save results here, and resume from here.",
        show_default="in your cache folder",
        rich_help_panel=_PANEL,
    ),
]
Fresh = Annotated[
    bool, typer.Option("--fresh", help="Replace the saved results.", rich_help_panel=_PANEL)
]
Patience = Annotated[
    float,
    typer.Option(
        metavar="SECONDS",
        help="An entrant forfeits if one move takes longer.",
        rich_help_panel=_PANEL,
    ),
]
Include = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="PATH",
        help="A data file or folder that an entrant reads. May be repeated.",
        rich_help_panel=_PANEL,
    ),
]
