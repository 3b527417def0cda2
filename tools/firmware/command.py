"""The `coach firmware` command."""

from pathlib import Path
from typing import Annotated

import typer

from coach.teams import Team
from hw_configs import DEFAULT_PRESET
from tools.options import Config


def register(app: typer.Typer) -> None:
    app.command("firmware")(firmware)


def firmware(
    folder: Annotated[Path, typer.Argument(help="Where to put the two Arduino sketches.")],
    config: Config = DEFAULT_PRESET,
    team: Annotated[
        Team,
        typer.Option(case_sensitive=False, help="Whose radio, if the teams cannot share one."),
    ] = Team.BLUE,
) -> None:
    """Write firmware for a robot and a base station, with our ids, baud rate and wheels."""
    from drivers.radio.firmware import write_firmware
    from drivers.settings_file import load_settings
    from drivers.terminal_text import printable

    settings = load_settings(config)
    roster = write_firmware(folder, settings, team)
    robots = roster.robots.values()
    names = ", ".join(f"{team}{number}" for team, number in robots)
    print(printable(f"Wrote {folder / 'robot'} and {folder / 'base_station'}."))
    print(f"They speak packet at {roster.radio.baud} baud, for {names}.")
    print("Fill in each hardware.cpp, and choose the robot in robot/settings.h before each upload.")
    if not settings.team(team).robots.wheels.top_speed:
        print("The wheels are a guess until you describe yours under [robots.wheels].")
