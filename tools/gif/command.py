"""The `coach gif` command."""

from pathlib import Path
from typing import Annotated

import typer

from hw_configs import DEFAULT_PRESET
from tools.options import TrackerConfig


def register(app: typer.Typer) -> None:
    app.command("gif")(gif)


def gif(
    file: Annotated[Path, typer.Argument(help="A recording, ours or the league's.")],
    out: Annotated[Path, typer.Argument(help="The clip to write: NAME.gif or NAME.mp4.")],
    start: Annotated[
        float | None,
        typer.Option(min=0, help="Seconds into the recording. Default: up to the first goal."),
    ] = None,
    duration: Annotated[
        float,
        typer.Option(min=0.1, help="In seconds; `inf` is to the end. A GIF lasts 60 at most."),
    ] = 10.0,
    width: Annotated[int, typer.Option(min=480, max=1920, help="In pixels.")] = 720,
    toggle: Annotated[
        list[str] | None, typer.Option(metavar="LAYER", help="Switch a layer off, or on.")
    ] = None,
    config: TrackerConfig = DEFAULT_PRESET,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace OUT.")] = False,
) -> None:
    """Make a GIF or an MP4 from part of a recording."""
    from importlib.util import find_spec

    from coach.errors import CoachError, install_hint

    if find_spec("av") is None:
        raise CoachError(f"clips need PyAV: {install_hint('plot')}")

    from drivers.clips.animation import Clip, animate
    from drivers.settings_file import load_settings

    animate(file, out, load_settings(config), Clip(start, duration, width, toggle or []), overwrite)
