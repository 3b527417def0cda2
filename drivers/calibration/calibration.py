"""One calibration, from kicks or a table to the files and the summary."""

import json
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from coach.calibration.curve import Kick, fit_curve
from coach.errors import CoachError, InputError, install_hint
from drivers.calibration.files import Files, write
from drivers.calibration.plan import Measurements, Plan
from drivers.calibration.result import (
    Result,
    as_json,
    changes,
    robot_curves,
    stopping_points,
    summary,
)
from drivers.calibration.table import kick_lines, read_table
from drivers.config.settings_extension import write_extension
from drivers.match.messages import tell
from drivers.match.options import MatchOptions
from drivers.settings_file import load_settings
from drivers.terminal_text import printable
from hw_configs import DEFAULT_PRESET

_NO_PLOT = f"no plot, as Matplotlib is missing: {install_hint('plot')}"


def calibrate(
    options: MatchOptions, plan: Plan, table: Path | None, files: Files, shared: bool
) -> None:
    """Whatever was measured is fitted and kept, even if the run was cut short."""
    (team,) = options.teams
    config = options.config or DEFAULT_PRESET
    settings = load_settings(config)
    contact = settings.team(team).robots.front + settings.ball.radius
    kicks: list[Kick] = []
    if table:
        kicks, rolls = read_table(table, contact)
        if plan.robots:
            kicks = [kick for kick in kicks if kick.robot in plan.robots]
            rolls = [roll for roll in rolls if roll.robot in plan.robots]
        found = Measurements(config, settings, rolls)
    else:
        from drivers.calibration.measuring import measure

        found = measure(options, plan, lambda roll: files.keep(roll, contact))
    roll_fit = None
    if found.rolls:
        kicks, roll_fit = stopping_points(found.rolls, found.settings, contact)
    if kicks and not table:
        write(files.kicks, kick_lines(kicks))
        tell(f"{len(kicks)} kicks are kept in {files.kicks}, and their rolls in {files.rolls}")
    try:
        overall = fit_curve(kicks)
        robots = robot_curves(kicks) if plan.per_robot else {}
    except InputError as error:
        if table:
            raise InputError(f"{table}: {error}") from error
        raise found.failure or CoachError(str(error)) from error
    result = Result(overall, robots, roll_fit, found.latency)
    settings = found.settings
    shared = shared and settings.blue.kick == settings.yellow.kick
    keys = changes(result, settings, team, shared, embedded=options.embedded and not table)
    comment = f"Written by coach calibrate from {len(kicks)} kicks."
    write_extension(files.settings, found.config, keys, comment)
    _report(result, found, options, files)
    if found.failure:
        raise CoachError(f"{found.failure}; the fit rests on the {len(kicks)} kicks until then")


def _report(result: Result, found: Measurements, options: MatchOptions, files: Files) -> None:
    (team,) = options.teams
    can_plot = find_spec("matplotlib") is not None
    with suppress(OSError):  # the terminal may have hung up
        if options.json:
            places = {"settings": str(files.settings), "finished": not found.failure}
            print(json.dumps(as_json(result) | places), flush=True)
        else:
            use = f"Wrote {files.settings}. Use it with: coach --config {files.settings}"
            lines = (*summary(result, found.settings, team), use)
            print(*map(printable, lines), sep="\n", flush=True)
    if can_plot:
        from drivers.calibration.plot import plot_fit

        plot_fit(files.plot, result, found.settings.team(team).kick)
    tell(f"the fit and its residuals are drawn in {files.plot}" if can_plot else _NO_PLOT)
