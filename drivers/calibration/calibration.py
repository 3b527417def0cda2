"""One calibration, from kicks or a table to the files."""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from coach.calibration.curve import Kick, fit_curve
from coach.errors import CoachError, InputError
from drivers.calibration.files import Files
from drivers.calibration.plan import Measurements, Plan
from drivers.calibration.result import Result, changes, robot_curves, stopping_points
from drivers.calibration.table import kick_lines, read_table
from drivers.config.settings_extension import write_extension
from drivers.match.options import MatchOptions
from drivers.new_file import write_whole
from drivers.settings_file import load_settings
from drivers.terminal_text import tell
from hw_configs import DEFAULT_PRESET


class Outcome(NamedTuple):
    result: Result
    measurements: Measurements
    kicks: int
    plotted: bool


def calibrate(
    options: MatchOptions, plan: Plan, table: Path | None, files: Files, shared: bool
) -> Outcome:
    """Measure, or read `table`; then fit and write the files, even after a run cut short."""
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
        write_whole(files.kicks, kick_lines(kicks))
        tell(f"{len(kicks)} kicks are kept in {files.kicks}, and their rolls in {files.rolls}")
    try:
        overall = fit_curve(kicks)
        robots = robot_curves(kicks) if plan.per_robot else {}
    except InputError as error:
        if table:
            raise InputError(f"{table}: {error}") from error
        raise found.failure or CoachError(str(error)) from error
    result = Result(overall, robots, roll_fit, found.latency, found.estimates)
    settings = found.settings
    shared = shared and settings.blue.kick == settings.yellow.kick
    keys = changes(result, settings, team, shared, embedded=options.embedded and not table)
    comment = f"Written by coach calibrate from {len(kicks)} kicks."
    write_extension(files.settings, found.config, keys, comment)
    plotted = find_spec("matplotlib") is not None
    if plotted:
        from drivers.calibration.plot import plot_fit

        plot_fit(files.plot, result, settings.team(team).kick)
    return Outcome(result, found, len(kicks), plotted)
