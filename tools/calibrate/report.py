"""Prints a calibration's result, as text or JSON."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from coach.calibration.curve import CurveFit
from coach.calibration.rolls import MODEL_KEYS
from coach.errors import CoachError, install_hint
from coach.estimation.summary import describe
from coach.settings import Settings
from coach.teams import Team
from drivers.calibration.calibration import Outcome
from drivers.calibration.files import Files
from drivers.calibration.recording import Learnt
from drivers.calibration.result import Result
from drivers.plain_data import plain
from drivers.terminal_text import printable, tell

_POOR_SCATTER = 0.1


def report(outcome: Outcome, team: Team, files: Files, wants_json: bool) -> None:
    result, failure = outcome.result, outcome.measurements.failure
    use = _usage(files.settings)
    lines = [*map(printable, [*summary(result, outcome.measurements.settings, team), use])]
    data = as_json(result) | {"settings": str(files.settings), "finished": not failure}
    with suppress(OSError):  # the terminal may have hung up
        print(json.dumps(data) if wants_json else "\n".join(lines), flush=True)
    no_plot = f"no plot, as Matplotlib is missing: {install_hint('plot')}"
    tell(f"the fit and its residuals are drawn in {files.plot}" if outcome.plotted else no_plot)
    if failure:
        raise CoachError(f"{failure}; the fit rests on the {outcome.kicks} kicks until then")


def report_recording(learnt: Learnt, out: Path, wants_json: bool) -> None:
    if wants_json:
        teams = {team.value: plain(own) for team, own in learnt.estimates.items()}
        print(json.dumps({"teams": teams, "settings": str(out)}))
        return
    for team, estimates in learnt.estimates.items():
        print(team.value.title(), *describe(estimates), sep="\n  ")
    print("A value with a question mark was not measured, and is left as it was.")
    if not learnt.commands_known:
        print("The recording has no commands, so it cannot show strength, rebound or latency.")
    print(printable(_usage(out)))


def _usage(settings: Path) -> str:
    return f"Wrote {settings}. Use it with: coach --config {settings}"


def summary(result: Result, old: Settings, team: Team) -> Iterator[str]:
    before = old.team(team).kick
    yield "Kick curve P = a * sqrt(d - d0), with P in m/s and d in mm from the robot's centre"
    yield f"  {'before':9} a = {before.a:.5f}  d0 = {before.d0:4.0f}"
    fits = {"measured": result.overall} | {f"{team}{n}": fit for n, fit in result.robots.items()}
    for name, fit in fits.items():
        extrapolated = sum(kick.extrapolated for kick in fit.kicks)
        yield (
            f"  {name:9} a = {fit.curve.a:.5f}  d0 = {fit.curve.d0:4.0f}  "
            f"scatter {fit.scatter:.1%} over {len(fit.kicks)} kicks"
            + f", {extrapolated} extrapolated" * bool(extrapolated)
            + f"; {len(fit.strays)} more left out as strays" * bool(fit.strays)
        )
    if max(fit.scatter for fit in list(fits.values())[bool(result.robots) :]) > _POOR_SCATTER:
        yield "  The curve fits poorly. Check the battery, kick.cooldown and the plot."
    if result.rolls:
        yield f"Ball model, within {result.rolls.misfit * 1000:.1f} mm of the median sighting"
        for key in MODEL_KEYS:
            new = getattr(result.rolls.ball, key)
            yield f"  {key:18} {new:6.3f}  (before: {getattr(old.ball, key):g})"
    else:
        yield "The ball model is unchanged: distances alone cannot tell friction from kick speed."
    if kicker := _kicker(result):
        yield "Chips and first-touch kicks"
        yield from (f"  {key:18} {value:6.3f}" for key, value in kicker.items())
    if result.latency:
        whole, declared = (seconds * 1000 for seconds in result.latency)
        believed = old.latency.total * 1000 + declared
        yield f"Latency from a command to vision: {whole:.0f} ms  (before: {believed:.0f})"


def as_json(result: Result) -> dict[str, Any]:
    def curve(fit: CurveFit) -> dict[str, float]:
        counts = {"kicks": len(fit.kicks), "strays": len(fit.strays)}
        return {**fit.curve.model_dump(), "scatter": fit.scatter, **counts}

    return {
        **curve(result.overall),
        "robots": {number: curve(fit) for number, fit in result.robots.items()},
        "ball": result.rolls and result.rolls.ball.model_dump(include=set(MODEL_KEYS)),
        "latency": result.latency and result.latency[0],
        "kicker": _kicker(result),
    }


def _kicker(result: Result) -> dict[str, float]:
    """What chips and first-touch kicks have shown."""
    if not (learnt := result.estimates):
        return {}
    keys = "chip_strength", "chip_angle", "rebound", "slide"
    found = {key: getattr(learnt.fleet, key) for key in keys} | {"bounce": learnt.bounce}
    return {key: estimate.value for key, estimate in found.items() if estimate.samples}
