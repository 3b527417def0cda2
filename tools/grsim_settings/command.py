"""The `coach grsim-settings` command."""

from pathlib import Path
from typing import Annotated

import typer

from hw_configs import DEFAULT_PRESET
from tools.options import Config


def register(app: typer.Typer) -> None:
    app.command("grsim-settings")(grsim_settings)


def grsim_settings(
    out: Annotated[
        Path | None, typer.Argument(help="The file to write.", show_default="grsim.xml")
    ] = None,
    config: Config = DEFAULT_PRESET,
    install: Annotated[
        bool,
        typer.Option("--install", help="Write ~/.grsim.xml, keeping yours under another name."),
    ] = False,
) -> None:
    """Write settings that give grSim our field and number of robots."""
    from coach.errors import InputError
    from drivers.grsim.settings_writing import install_settings, write_settings

    if install and out:
        raise InputError("give a file's name or --install, not both")
    if install:
        install_settings(config)
    else:
        write_settings(config, out or Path("grsim.xml"))
