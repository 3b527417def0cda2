"""The `coach calibrate` command."""

from pathlib import Path
from typing import Annotated

import typer

from coach.teams import Team
from drivers.views.options import View
from tools.match.command import Config, GrSim, GrSimHost, Interface, Serial, Vision
from tools.options import Json, Overwrite


def register(app: typer.Typer) -> None:
    app.command("calibrate")(calibrate)


def calibrate(
    csv: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Fit this table of power and distance; kick nothing."),
    ] = None,
    recording: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep what a recorded match shows; kick nothing."),
    ] = None,
    grsim: GrSim = False,
    grsim_host: GrSimHost = None,
    serial: Serial = None,
    config: Config = None,
    vision: Vision = None,
    interface: Interface = None,
    team: Annotated[
        Team | None,
        typer.Option(
            case_sensitive=False,
            help="The team that kicks and gets the curve.",
            show_default="blue kicks for both",
        ),
    ] = None,
    robot: Annotated[
        list[int] | None,
        typer.Option(
            min=0,
            max=15,
            metavar="ID",
            help="Who kicks; may be repeated.",
            show_default="the first",
        ),
    ] = None,
    per_robot: Annotated[
        bool, typer.Option("--per-robot", help="A curve for each robot; all kick in turn.")
    ] = False,
    flat_only: Annotated[
        bool, typer.Option("--flat-only", help="Leave out chips and first-touch kicks.")
    ] = False,
    powers: Annotated[int, typer.Option(min=3, max=100, metavar="N", help="How many powers.")] = 20,
    repeats: Annotated[
        int, typer.Option(min=1, max=20, metavar="N", help="Kicks at each power.")
    ] = 5,
    max_power: Annotated[
        float | None,
        typer.Option(
            min=0.5,
            max=10,
            metavar="M/S",
            help="The strongest kick.",
            show_default="kick.max_power",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="The settings file to write; the plot and tables go beside it.",
            show_default="calibrated.toml, numbered if taken",
        ),
    ] = None,
    overwrite: Overwrite = False,
    view: Annotated[
        View | None, typer.Option(case_sensitive=False, help="What to show meanwhile.")
    ] = None,
    fast: Annotated[
        bool | None,
        typer.Option(
            "--fast/--real-time", help="The embedded simulator's pace.", show_default="fast"
        ),
    ] = None,
    seed: Annotated[
        int, typer.Option(min=0, metavar="N", help="Seeds the embedded simulator.")
    ] = 0,
    json: Json = False,
) -> None:
    """Measure the kicker, the ball model and the latency, and write them as settings."""
    import sys
    from dataclasses import replace

    from coach.errors import InputError
    from drivers.calibration import calibration
    from drivers.calibration.files import Files
    from drivers.calibration.plan import Plan
    from drivers.match.options import Driven, MatchOptions
    from drivers.views.options import text_view
    from tools.calibrate.report import report, report_recording

    if max_power != max_power:
        raise InputError("--max-power must be a number")
    options = MatchOptions(
        grsim,
        grsim_host,
        serial,
        config,
        vision,
        interface,
        team=Driven(team or Team.BLUE),
        seed=seed,
        fast=bool(fast),
        view=view,
        no_record=True,
        json=json,
    )
    if (csv or recording) and not options.embedded:
        option = "--csv" if csv else "--recording"
        raise InputError(f"{option} kicks nothing, so it cannot go with --grsim or --serial")
    if recording:
        from drivers.calibration.recording import calibrate_from

        if csv or robot:
            raise InputError("--recording cannot go with --csv or --robot")
        out = Files(out, overwrite, config, measuring=False).settings
        report_recording(calibrate_from(recording, config, team, out), out, json)
        return
    if options.embedded and fast is not False:
        options = replace(
            options, fast=True, view=view or text_view(sys.stderr if json else sys.stdout)
        )
    plan = Plan(robot or (), per_robot, powers, repeats, max_power, flat_only)
    files = Files(out, overwrite, config, measuring=not csv)
    outcome = calibration.calibrate(options, plan, csv, files, shared=team is None)
    report(outcome, team or Team.BLUE, files, json)
