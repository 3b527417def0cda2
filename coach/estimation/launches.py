"""What set the ball off on a run: a kicker, a robot's hull or a wall."""

from cmath import rect
from typing import NamedTuple

from coach.estimation.runs import Run, Sighting
from coach.model.body import Body

_LONGEST_LEAD = 0.15  # seconds from a launch to the first sighting that is clear of the robot
_HELD = 0.1  # a ball that was at a kicker this long moved with it


class Launch(NamedTuple):
    """A ball leaving a kicker. Velocities are in the field's axes."""

    time: float
    slot: int
    facing: complex
    kicker: complex  # the velocity of the kicker
    incoming: complex | None  # the ball's just before, if that is known


def early_velocity(run: Run) -> complex | None:
    """A rough velocity from a run's first sightings, or None if it has too few to fit."""
    if len(run.sightings) < 5 or run.seconds < 0.06:
        return None
    first = run.sightings[0]
    later = next(each for each in run.sightings if each.time > first.time + 0.03)
    return (later.spot - first.spot) / (later.time - first.time)


def find_launch(run: Run, velocity: complex) -> Launch | None:
    """The kicker from which a run came, if it came from one."""
    first = run.sightings[0]
    for body in first.bodies:
        outline, local = body.outline, body.local(first.spot)
        kicker = body.carry(outline.face)[1]
        leaving = (velocity - kicker) / body.facing
        lead = (local.real - outline.face) / max(leaving.real, 1e-6)
        aside = local.imag - leaving.imag * lead
        if (
            leaving.real > 0.2
            and 0 < lead < _LONGEST_LEAD
            and abs(aside) < outline.half_kicker + 0.02
        ):
            time, spot = first.time - lead, first.spot - velocity * lead
            incoming = arrival_velocity(run.before, time, spot)
            if incoming is None and (run.before is None or time - run.before.time > _HELD):
                incoming = kicker
            return Launch(
                time, body.slot, body.facing * rect(1, -body.spin * lead), kicker, incoming
            )
    return None


def arrival_velocity(before: Sighting | None, time: float, spot: complex) -> complex | None:
    """The ball's velocity at `spot`, if it rolled there freely from a sighting by `time`."""
    if before is None or not -0.02 < (seconds := time - before.time) < 0.25:
        return None
    speed = abs(before.velocity)
    if abs(before.spot + before.velocity * seconds - spot) > 0.02 + 0.015 * speed:
        return None
    return before.velocity * max(1 - before.slowing * seconds / (speed or 1.0), 0.0)


def find_rebound(run: Run) -> tuple[Body | None, complex, complex] | None:
    """The hull (None for a wall) that the ball hit nearly head-on, its normal and the arrival."""
    first, before = run.sightings[0], run.before
    if before is None or first.time - before.time > 0.06 or abs(before.velocity) < 1:
        return None
    if not first.bodies:
        x, y = before.velocity.real, before.velocity.imag
        change = first.velocity - before.velocity
        along_x = abs(change.real) > abs(change.imag)
        normal = complex(-x / abs(x or 1), 0) if along_x else complex(0, -y / abs(y or 1))
        body, arrival = None, before.velocity
    elif len(first.bodies) == 1:
        (body,) = first.bodies
        local = body.local(first.spot)
        if local.real > 0.7 * abs(local):  # the front may have a dribbler and a kicker
            return None
        normal, arrival = body.facing * local / abs(local), before.velocity - body.velocity
    else:
        return None
    head_on = normal != 0 and -(arrival / normal).real > 0.7 * abs(arrival)
    return (body, normal, arrival) if head_on else None
