"""Estimates as lines of text, and as the keys of a settings file."""

from math import degrees
from typing import Any

from coach.model.estimates import Estimate, Estimates, KickerEstimates
from coach.model.kick_model import curve_slope
from coach.settings import Settings
from coach.teams import Team


def describe(estimates: Estimates) -> list[str]:
    """A few short lines. A value that is still only the setting has a question mark."""
    e, fleet = estimates, estimates.fleet
    angle = fleet.chip_angle._replace(value=degrees(fleet.chip_angle.value))
    strengths = (f"{n}: {_shown(each.strength, '.2f')}" for n, each in sorted(e.kickers.items()))
    return [
        f"ball: slide {_shown(e.slide, '.1f')}, roll {_shown(e.roll, '.2f')} m/s², "
        f"bounce {_shown(e.bounce, '.2f')}",
        f"kick strength: {', '.join(strengths)}",
        f"kicker: rebound {_shown(fleet.rebound, '.2f')}, slide {_shown(fleet.slide, '.2f')}",
        f"chip: strength {_shown(fleet.chip_strength, '.2f')}, "
        + (f"angle {_shown(angle, '.0f', '°')}" if angle.value else f"any angle{_doubt(angle)}"),
        f"dribbler: grip {_shown(e.grip, '.1f')} m/s², catches {_shown(e.catch_speed, '.1f')} m/s",
        f"latency: {_shown(e.latency._replace(value=1000 * e.latency.value), '.0f')} ms",
        f"opponents: {_shown(e.opponent_speed, '.1f')} m/s, "
        f"{_shown(e.opponent_acceleration, '.1f')} m/s²",
    ]


def _shown(estimate: Estimate, form: str, unit: str = "") -> str:
    return f"{estimate.value:{form}}{unit}{_doubt(estimate)}"


def _doubt(estimate: Estimate) -> str:
    return "" if estimate.samples else "?"


def shared_keys(estimates: Estimates, settings: Settings) -> dict[str, Any]:
    """What was learnt of the ball and the latency, as changes to `settings`."""
    ball = {
        key: round(value, 4)
        for key, value in estimates.ball
        if value != getattr(settings.ball, key)
    }
    keys: dict[str, Any] = {"ball": ball} if ball else {}
    if estimates.latency.samples:
        keys["latency"] = latency_keys(estimates.latency.value, settings)
    return keys


def latency_keys(delay: float, settings: Settings) -> dict[str, float]:
    """Only the sum can be measured, and only the sum matters to the tracker."""
    command = min(settings.latency.command, delay)
    return {"vision": round(min(delay - command, 0.5), 3), "command": round(command, 3)}


def team_keys(estimates: Estimates, settings: Settings, team: Team) -> dict[str, Any]:
    """What was learnt of one team's robots, as changes to its table. It holds no limit."""
    own = settings.team(team)
    kick = _kicker_keys(estimates.fleet, estimates)
    if estimates.fleet.carry.samples:
        kick["carry"] = round(estimates.fleet.carry.value, 3)
    robots = {}
    for number, kicker in sorted(estimates.kickers.items()):
        keys = _kicker_keys(kicker, estimates)
        stated = own.kick.per_robot[number].stated if number in own.kick.per_robot else {}
        # The team's key does for a robot unless it has kicked, or has an older key of its own.
        measured = {"a": kicker.strength.samples, "chip_strength": kicker.chip_strength.samples}
        if keys := {
            key: value for key, value in keys.items() if measured.get(key) or key in stated
        }:
            robots[str(number)] = keys
    if robots:
        kick["per_robot"] = robots
    dribbler = {"dribbler_grip": estimates.grip, "catch_speed": estimates.catch_speed}
    # Until it has failed, all that is known is that a dribbler holds at least so much.
    sure = {key: round(each.value, 2) for key, each in dribbler.items() if _is_known(each)}
    return {name: keys for name, keys in (("kick", kick), ("robots", sure)) if keys}


def _kicker_keys(kicker: KickerEstimates, estimates: Estimates) -> dict[str, Any]:
    keys = {
        key: round(each.value, 3)
        for key in ("rebound", "slide", "chip_angle")
        if (each := getattr(kicker, key)).samples
    }
    if estimates.fleet.strength.samples or estimates.roll.samples:  # the curve needs both
        keys["a"] = float(f"{curve_slope(kicker.strength.value, estimates.ball):.5g}")
    if estimates.fleet.chip_strength.samples:
        keys["chip_strength"] = round(kicker.chip_strength.value, 3)
    return keys


def _is_known(estimate: Estimate) -> bool:
    return estimate.samples > 0 and estimate.spread < 0.3 * estimate.value
