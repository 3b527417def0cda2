"""The `coach doctor` command."""

from typing import Annotated

import typer

from coach.errors import InputError
from drivers.match.options import Driven, MatchOptions
from tools.match.command import Config, Interface, Vision


def register(app: typer.Typer) -> None:
    app.command("doctor")(doctor)


def doctor(
    serial: Annotated[str | None, typer.Option(metavar="PORT", help="The radio to check.")] = None,
    grsim: Annotated[bool, typer.Option("--grsim", help="Check grSim's vision.")] = False,
    config: Config = None,
    vision: Vision = None,
    interface: Interface = None,
    team: Annotated[
        Driven, typer.Option(case_sensitive=False, help="Whose robots to check.")
    ] = Driven.BLUE,
    mqtt: Annotated[str | None, typer.Option(metavar="URL", help="The broker to check.")] = None,
    move: Annotated[
        bool,
        typer.Option("--move", help="Bring up one robot, slowly and only while a button is held."),
    ] = False,
    robot: Annotated[
        int | None,
        typer.Option(
            min=0, max=15, metavar="ID", help="The robot to move.", show_default="the first"
        ),
    ] = None,
) -> None:
    """Check vision, radio, gamepad and broker, and say what to fix. Only --move moves a robot."""
    from drivers.doctor.bring_up import bring_up
    from drivers.doctor.devices import check_set_up
    from drivers.doctor.fixes import Fixes
    from tools.doctor.printing import conclude, print_findings, print_settings

    options = MatchOptions(
        grsim,
        serial=serial,
        config=config,
        vision=vision,
        interface=interface,
        team=team,
        mqtt=mqtt,
    )
    if not move:
        if robot is not None:
            raise InputError("--robot goes with --move")
        return conclude(print_findings(check_set_up(options)))
    if grsim or mqtt:
        raise InputError("--move checks a real robot, so it takes no --grsim or --mqtt")
    fixes = Fixes(options, robot)
    try:
        faults = print_findings(bring_up(options, fixes))
    finally:
        if fixes.keys:
            print_settings(fixes.save())
    return conclude(faults)
