"""What the measurements come to, as settings and in words."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from coach.calibration.curve import CurveFit, Kick, fit_curve, reach
from coach.calibration.rolls import MODEL_KEYS, Roll, RollFit, fit_rolls
from coach.errors import InputError
from coach.model.ball_model import kick_distance
from coach.settings import Settings, merge
from coach.teams import Team

_EXTRAPOLATED = 0.02  # metres of a roll that were not seen
_POOR_SCATTER = 0.1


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
    if result.latency:
        whole, declared = (seconds * 1000 for seconds in result.latency)
        believed = (old.latency.vision + old.latency.command) * 1000 + declared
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
    }
