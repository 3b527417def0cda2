"""The compiled filters behind `RobotTracker`.

Each robot is filtered twice. The *watched* filters know only what cameras saw, and are what the
opponents get. The *steered* ones also follow the commands, so they do not lag behind them.
"""

from cmath import rect
from math import pi
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.compiled import kernel, subkernel
from coach.model.body import IDS
from coach.tracking.kalman import coast, correct, restart, spread, surprise

Table = NDArray[Any]  # of one of the record types below
Record = Any
Floats = NDArray[np.float64]

FILTER = np.dtype(
    [(name, "c16") for name in ("value", "rate", "acceleration", "trend")]
    + [(name, "f8") for name in ("value_variance", "covariance", "rate_variance", "noise")]
    + [
        ("driven", "c16"),  # the rate that the commands alone would give
        ("delivered", "f8"),  # recent mean of rate times driven rate
        ("demanded", "f8"),  # recent mean of the driven rate squared
        ("by_delay", "c16"),  # how the value would differ for each second more of delay
        ("by_delay_rate", "c16"),
        ("limit", "f8"),  # of acceleration
    ]
)
TRACK = np.dtype(
    [
        ("time", "f8"),  # of the last sighting that was used
        ("born", "f8"),
        ("camera", "f8"),  # the one that is believed where cameras disagree
        ("camera_time", "f8"),
        ("stray", "c16"),  # the last sighting that did not fit
        ("stray_time", "f8"),
        ("settling", "f8"),  # until then, frames may show it where it was before a teleport
    ]
)
WATCHED, STEERED = 0, 2  # each is the index of a position filter, with its heading filter next

FORGET = 1.0
GLIMPSE = 0.06
STEP = 0.006
RESPONSE = 0.004  # time constant of a robot's speed control
COMMAND_LIFE = 0.5
PROCESS_NOISE = (0.22, 14.0, 0.02, 0.15)  # by filter; see kalman.spread
DELAY_CAUTION = 3.5
DELAY_DRIFT = 0.003  # a learnt delay is never held surer than this, so it can still change
LONGEST_DELAY = 1.0
OBEDIENCE_SPAN = 0.15
SEAM = 0.02  # how far two cameras' calibrations usually disagree, at worst

for shared in (restart, coast, spread, surprise, correct):
    subkernel(shared)


@subkernel
def _turn(heading: float, start: complex) -> complex:
    return complex((heading - start.real + pi) % (2 * pi) - pi)


@subkernel
def _drive(state: Record, wanted: complex, seconds: float) -> None:
    """Accelerate as commanded, as far as the robot has lately obeyed."""
    change = (wanted - state.driven) * (seconds / (RESPONSE + seconds / 2))
    most = state.limit * seconds
    if abs(change) > most:
        change *= most / abs(change)
    state.driven += change

    # A blocked or dead robot delivers none of what is demanded.
    benefit_of_doubt = (0.03 * min(state.limit, 60.0)) ** 2
    obedience = (state.delivered + benefit_of_doubt) / (state.demanded + benefit_of_doubt)
    change *= min(max(obedience, 0.0), 1.0)
    state.value += (state.rate + change / 2) * seconds
    state.rate += change
    state.by_delay += state.by_delay_rate * seconds - change


@subkernel
def _replay(
    body: Record, heading: Record, start: float, end: float, times: Floats, commands: Floats
) -> None:
    """Move the steered filters on by the commands. Their `times` run from -inf to inf."""
    index = 0
    while start < end - 1e-6:
        while times[index + 1] <= start + 1e-6:
            index += 1
        until = min(end, start + STEP, times[index + 1])
        seconds = until - start
        forward, left, turn = commands[index, 0], commands[index, 1], commands[index, 2]
        if start - times[index] > COMMAND_LIFE or not np.isfinite(forward + left + turn):
            forward = left = turn = 0.0
        facing = rect(1.0, heading.value.real + heading.rate.real * seconds / 2)
        _drive(body, complex(forward, left) * facing, seconds)
        _drive(heading, complex(turn), seconds)
        start = until


@subkernel
def _rate_obedience(steered: Record, watched: Record, seconds: float) -> None:
    gain = seconds / (OBEDIENCE_SPAN + seconds)
    driven = steered.driven
    steered.delivered += gain * ((watched.rate * driven.conjugate()).real - steered.delivered)
    steered.demanded += gain * (abs(driven) ** 2 - steered.demanded)


@subkernel
def _learn_delay(
    delay: Floats, state: Record, miss: complex, variance: float, gains: tuple[float, float]
) -> None:
    """Adjust a team's delay, and its variance, by the part of a miss that lateness explains."""
    by_delay = state.by_delay
    state.by_delay -= gains[0] * by_delay
    state.by_delay_rate -= gains[1] * by_delay
    if state.delivered < 0.6 * state.demanded:
        return
    # Misses in a row are alike, and a collision's are large, so each counts for little.
    variance = DELAY_CAUTION * (variance + abs(miss) ** 2)
    gain = delay[1] / (variance + delay[1] * abs(by_delay) ** 2)
    delay[0] = min(max(delay[0] + gain * (miss * by_delay.conjugate()).real, 0.0), LONGEST_DELAY)
    delay[1] = max(delay[1] * (1 - gain * abs(by_delay) ** 2), DELAY_DRIFT**2)


@kernel
def start(track: Record, filters: Table, time: float, position: complex, heading: float) -> None:
    """Restart a robot's filters at a pose, with an unknown velocity."""
    track.time = time
    track.stray_time = -np.inf
    for kind in (WATCHED, STEERED):
        restart(filters[kind], position, 0j, 0.5)
        restart(filters[kind + 1], complex(heading), 0j, 10.0)


@subkernel
def _fits(track: Record, filters: Table, time: float, position: complex, heading: float) -> bool:
    """Whether a robot could have got to this pose by driving or being hit."""
    body, facing = filters[WATCHED], filters[WATCHED + 1]
    seconds = max(time - track.time, 0.0)
    reach = 0.03 + 5 * body.noise**0.5 + seconds * (1 + 3 * body.rate_variance**0.5 + 2 * seconds)
    turn = 0.2 + 5 * facing.noise**0.5 + 15 * seconds
    return bool(
        abs(position - body.value - body.rate * seconds) < reach
        and abs(_turn(heading, facing.value + facing.rate * seconds)) < turn
    )


@kernel
def record(
    times: Floats, commands: Floats, team: int, count: int, acting: float, told: Floats
) -> int:
    """Add to a team's `count` commands. `told` holds id, forward, left and turn, end to end."""
    first, size = team * IDS, commands.shape[1]
    if count == size:  # the older half goes
        count = size // 2
        for index in range(1, size):
            times[team, index] = times[team, index + count] if index < count else np.inf
            for slot in range(first, first + IDS * (index < count)):
                for axis in range(3):
                    commands[slot, index, axis] = commands[slot, index + count, axis]
    times[team, count] = acting
    for axis in range(3):
        for slot in range(first, first + IDS):
            commands[slot, count, axis] = 0.0
        for row in range(0, len(told), 4):
            commands[first + int(told[row]), count, axis] = told[row + 1 + axis]
    return count + 1


@kernel
def observe(
    tracks: Table,
    filters: Table,
    times: Floats,
    commands: Floats,
    delays: Floats,
    sightings: Floats,
    period: float,
) -> None:
    """Take in sightings, oldest first: time, camera, slot, x, y and heading, end to end."""
    for row in range(0, len(sightings), 6):
        time, camera, slot = sightings[row], sightings[row + 1], int(sightings[row + 2])
        position, heading = complex(sightings[row + 3], sightings[row + 4]), sightings[row + 5]
        track, own = tracks[slot], filters[slot]
        seconds = time - track.time
        if seconds < -period / 4:
            continue
        if seconds > FORGET:
            start(track, own, time, position, heading)
            track.born, track.camera, track.camera_time = time, camera, time
            continue
        if not _fits(track, own, time, position, heading):
            # It was moved only if it is seen there twice, and not where it was in between.
            again = track.stray_time > track.time + period / 2 and abs(position - track.stray) < 0.2
            if not again:
                track.stray, track.stray_time = position, time
            elif time > max(track.stray_time + period / 2, track.settling):
                start(track, own, time, position, heading)
            continue

        body = own[WATCHED]
        disagrees = surprise(body, position - body.value - body.rate * seconds) > 16
        handed_over = camera != track.camera and time - track.camera_time > 1.6 * period
        if camera == track.camera or handed_over:
            track.camera, track.camera_time = camera, time
        elif disagrees:
            continue

        if seconds > 0:
            team = slot // IDS
            _replay(own[STEERED], own[STEERED + 1], track.time, time, times[team], commands[slot])
            track.time = time
        for index in range(4):
            state = own[index]
            if seconds > 0:
                spread(state, seconds, PROCESS_NOISE[index])
                if index < STEERED:
                    coast(state, seconds)
                else:
                    _rate_obedience(state, own[index - STEERED], seconds)
            if index % 2:
                correct(state, _turn(heading, state.value), 1)
            else:
                if handed_over and disagrees:
                    state.value_variance += SEAM**2
                miss, variance = position - state.value, state.value_variance + state.noise
                gains = correct(state, miss, 2)
                if index == STEERED:
                    _learn_delay(delays[slot // IDS], state, miss, variance, gains)


@kernel
def predict(
    tracks: Table,
    filters: Table,
    times: Floats,
    commands: Floats,
    steered_team: int,
    time: float,
    newest: float,
    present: float,
    rows: Floats,
) -> int:
    """Write slot, x, y, heading, vx, vy, spin and time unseen for each robot, and count them.

    Poses are for `time`. The time unseen runs until `present`; `newest` is the latest capture.
    """
    count = 0
    for slot in range(len(tracks)):
        track = tracks[slot]
        unseen = max(present - track.time, 0.0)
        # One that was only glimpsed was probably a phantom.
        if unseen > FORGET or newest - track.time > GLIMPSE + 5 * (track.time - track.born):
            continue
        # A robot that is not seen any more is not driven on into the distance.
        end = time - max(unseen - 0.2, 0.0)
        kind = STEERED if slot // IDS == steered_team else WATCHED
        copy = filters[slot, kind : kind + 2].copy()
        body, heading = copy[0], copy[1]
        if kind == STEERED:
            _replay(body, heading, track.time, end, times[steered_team], commands[slot])
        elif end > track.time:
            coast(body, end - track.time)
            coast(heading, end - track.time)
        else:
            body.value += body.rate * (end - track.time)
        row = rows[count]
        row[0], row[1], row[2] = slot, body.value.real, body.value.imag
        row[3] = _turn(heading.value.real, 0j).real
        row[4], row[5], row[6], row[7] = body.rate.real, body.rate.imag, heading.rate.real, unseen
        count += 1
    return count
