"""A calibration's fits, and the settings keys that follow from them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from coach.calibration.curve import CurveFit, Kick, fit_curve
from coach.calibration.rolls import MODEL_KEYS, Roll, RollFit, fit_rolls
from coach.errors import InputError
from coach.estimation.summary import latency_keys, shared_keys, team_keys
from coach.model.estimates import Estimates
from coach.model.kick_model import curve_strength
from coach.settings import Settings, merge
from coach.teams import Team
from drivers.simulator import true_physics

_EXTRAPOLATED = 0.02  # metres of a roll that were not seen


class Result(NamedTuple):
    overall: CurveFit
    robots: dict[int, CurveFit]
    rolls: RollFit | None
    latency: tuple[float, float] | None  # the whole, and what vision's time stamps declare of it
    estimates: Estimates | None = None


def stopping_points(
    rolls: Sequence[Roll], settings: Settings, contact: float
) -> tuple[list[Kick], RollFit]:
    fit = fit_rolls(rolls, settings.ball)
    return [
        Kick(roll.robot, roll.power, contact + seen + unseen, unseen > _EXTRAPOLATED)
        for roll, seen, unseen in zip(rolls, fit.seen, fit.unseen, strict=True)
    ], fit


def robot_curves(kicks: Sequence[Kick]) -> dict[int, CurveFit]:
    numbers = sorted({kick.robot for kick in kicks if kick.robot is not None})
    if not numbers:
        raise InputError("--per-robot needs a column named robot")
    curves = {}
    for number in numbers:
        try:
            curves[number] = fit_curve([kick for kick in kicks if kick.robot == number])
        except InputError as error:
            raise InputError(f"robot {number}: {error}") from error
    return curves


def changes(
    result: Result, old: Settings, team: Team, shared: bool, embedded: bool
) -> dict[str, Any]:
    """The keys of the new settings file. A `shared` kicker is for both teams."""
    curve, learnt = result.overall.curve, result.estimates
    kick = team_keys(learnt, old, team).get("kick", {}) if learnt else {}
    chips = kick.pop("per_robot", {})
    keys: dict[str, Any] = {"kick": kick | curve.model_dump()}
    keys = keys if shared else {team.value: keys}
    # A measured robot's older curve of its own would hide the new one.
    measured = {kick.robot for kick in result.overall.kicks}
    own = {number: curve for number in old.team(team).kick.per_robot if number in measured}
    own |= {number: fit.curve for number, fit in result.robots.items()}
    if own:
        table = {str(n): chips.get(str(n), {}) | each.model_dump() for n, each in own.items()}
        keys = merge(keys, {team.value: {"kick": {"per_robot": table}}})
    ball = old.ball
    if result.rolls:
        keys["ball"] = shared_keys(learnt, old).get("ball", {}) if learnt else {}
        keys["ball"] |= {key: round(getattr(result.rolls.ball, key), 4) for key in MODEL_KEYS}
        ball = ball.replaced(**keys["ball"])
    if result.latency:
        keys["latency"] = latency_keys(result.latency[0] - result.latency[1], old)
    if embedded:
        return keys | _unchanged_simulator(old)
    return keys | imitation(old, curve_strength(curve, ball), learnt)


def _unchanged_simulator(old: Settings) -> dict[str, Any]:
    """Under `physics = "grsim"` the simulator follows [ball] and [latency], which are changing."""
    if old.simulator.physics != "grsim":
        return {}
    physics = true_physics(old, seed=0)
    names = (*MODEL_KEYS, "floor_bounce", "vision_delay", "command_delay")
    return {"simulator": {"ball_friction": 1.0} | {n: round(getattr(physics, n), 6) for n in names}}


def imitation(old: Settings, strength: float, learnt: Estimates | None) -> dict[str, Any]:
    """Keys that make the simulator behave as was measured, unless its physics were chosen."""
    if old.simulator.physics != "grsim":
        return {}
    keys = {"ball_friction": 1.0, "air_drag": False, "kicker_strength": round(min(strength, 3), 4)}
    for name in "rebound", "slide", "carry", "chip_angle":
        if learnt and (estimate := getattr(learnt.fleet, name)).samples:
            key = name if name == "chip_angle" else f"kicker_{name}"
            keys |= {key: round(estimate.value, 3), "break_beam": True}
    return {"simulator": keys}
