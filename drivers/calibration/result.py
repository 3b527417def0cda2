"""A calibration's fits, and the settings keys that follow from them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from coach.calibration.curve import CurveFit, Kick, fit_curve, reach
from coach.calibration.rolls import MODEL_KEYS, Roll, RollFit, fit_rolls
from coach.errors import InputError
from coach.model.ball_model import kick_distance
from coach.settings import Settings, merge
from coach.teams import Team

_EXTRAPOLATED = 0.02  # metres of a roll that were not seen


class Result(NamedTuple):
    overall: CurveFit
    robots: dict[int, CurveFit]
    rolls: RollFit | None
    latency: tuple[float, float] | None  # the whole, and what vision's time stamps declare of it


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
    """The keys of the new settings file. A `shared` curve is for both teams."""
    curve = result.overall.curve
    keys: dict[str, Any] = {"kick": curve.model_dump()}
    keys = keys if shared else {team.value: keys}
    # A measured robot's older curve of its own would hide the new one.
    measured = {kick.robot for kick in result.overall.kicks}
    own = {number: curve for number in old.team(team).kick.per_robot if number in measured}
    own |= {number: fit.curve for number, fit in result.robots.items()}
    if own:
        table = {str(number): each.model_dump() for number, each in own.items()}
        keys = merge(keys, {team.value: {"kick": {"per_robot": table}}})
    ball = old.ball
    if result.rolls:
        keys["ball"] = {key: round(getattr(result.rolls.ball, key), 4) for key in MODEL_KEYS}
        ball = ball.model_copy(update=keys["ball"])
    if result.latency:
        # Only the sum can be measured, and only the sum matters to the tracker.
        delay = result.latency[0] - result.latency[1]
        command = min(old.latency.command, delay)
        keys["latency"] = {"vision": round(delay - command, 3), "command": round(command, 3)}
    # The simulator's physics are stated relative to [ball]. Keep its carpet if that was measured,
    # and otherwise make it like the one that was.
    if embedded:
        ratio = kick_distance(1.0, ball) / kick_distance(1.0, old.ball)
        keys["simulator"] = {"ball_friction": round(old.simulator.ball_friction * ratio, 4)}
    else:
        strength = ((reach(curve, 1.0) - reach(curve, 0.0)) / kick_distance(1.0, ball)) ** 0.5
        keys["simulator"] = {"ball_friction": 1.0, "kicker_strength": round(min(strength, 3), 4)}
    return keys
