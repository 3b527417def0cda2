"""`coach doctor --move`: finding out how a new robot really answers its commands."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial

from coach.calibration.wiring import Motion, WheelError, diagnose
from coach.commands import Command
from coach.errors import CoachError
from coach.model.geometry import wrap
from drivers.backends.linked import vision_address
from drivers.doctor.bench import RAMP, SILENT_AFTER, SPEED, TURN_RATE, Bench, Who
from drivers.doctor.dead_man import DeadMan
from drivers.doctor.findings import Finding, Verdict
from drivers.doctor.fixes import Cures
from drivers.doctor.search import Address, answers, search
from drivers.match.interruption import Interrupted, Interruption
from drivers.match.messages import tell
from drivers.match.options import MatchOptions
from drivers.radio.codecs import narrowed
from drivers.radio.roster import Roster
from drivers.vision.receiver import VisionReceiver

_PROBE = 1.1  # seconds
_SILENCE = 1.5
_DUTY, _LENIENCE = 0.25, 0.12  # seconds in which firmware must stop, and what we may mismeasure
_TOUCHING = 0.03


def bring_up(options: MatchOptions, who: Who, cures: Cures) -> Iterator[Finding]:
    settings = cures.settings
    port = settings.team(who[0]).radio.port or options.serial or ""
    with Interruption() as interruption, ExitStack() as stack:
        try:
            hand = stack.enter_context(closing(DeadMan(settings.gamepad)))
            vision = VisionReceiver(vision_address(options, settings), options.interface)
            bench = Bench(settings, who, stack.enter_context(closing(vision)), hand)
            tell(f"{bench.name} will creep about 20 cm each way and turn. Its kicker stays off.")
            yield from _examine(bench, port, who, cures, hand)
        except Interrupted as error:
            raise CoachError(f"stopped by {error}") from error
        finally:
            interruption.closing = True


def _examine(bench: Bench, port: str, who: Who, cures: Cures, hand: DeadMan) -> Iterator[Finding]:
    def connected() -> ExitStack:
        roster = Roster(cures.settings.team(who[0]).radio, {cures.radio_id(who[1]): who})
        stack = ExitStack()
        stack.enter_context(bench.connected(port, roster, cures.settings))
        return stack

    believed = cures.radio_id(who[1])
    with connected():
        kicker = bench.attempt(partial(_kicker_angle, bench, cures, who))
        if answers(bench, who):
            yield from cures.address(Address("", believed))
            yield from _drive(bench, who, cures, kicker)
            return
    instead = f"; {bench.stirred} moved instead" if bench.stirred else ""
    tell(f"{bench.name} does not answer to radio id {believed}{instead}.")
    tell("other ids come next, so SWITCH OFF EVERY OTHER ROBOT in range.")
    hand.trip()
    found = search(bench, port, cures.settings, who, {believed} if bench.stirred else set())
    if found is None:
        cure = "check its power, radio channel and radio.baud; give an id above 31 in radio.ids"
        yield Finding(Verdict.FIX, "id", f"{bench.name} answers to no codec and id tried", cure)
        return
    yield from cures.address(found)
    with connected():
        yield from _drive(bench, who, cures, kicker)


def _kicker_angle(bench: Bench, cures: Cures, who: Who) -> float | None:
    """From vision's heading to a ball that touches the robot."""
    _, position, heading = bench.pose()
    reach = cures.settings.team(who[0]).robots.radius + cures.settings.ball.radius + _TOUCHING
    if bench.ball is None or position.distance(bench.ball) > reach:
        return None
    tell(f"the ball touches {bench.name}, so that side is taken for its kicker")
    return wrap(position.bearing(bench.ball) - heading)


def _drive(bench: Bench, who: Who, cures: Cures, kicker: float | None) -> Iterator[Finding]:
    limits = narrowed(cures.settings).team(who[0]).robots
    speed = min(SPEED, limits.max_speed)
    commands = [Command(forward=speed), Command(left=speed)]
    motions = [bench.attempt(partial(_probe, bench, who, command)) for command in commands]
    # If a speed meant for driving turned it, the one for turning may drive it: keep that low too.
    mixed_up = any(motion.is_turn for motion in motions)
    commands.append(Command(turn=speed if mixed_up else min(TURN_RATE, limits.max_turn_rate)))
    motions.append(bench.attempt(partial(_probe, bench, who, commands[-1])))
    in_use = cures.correction
    try:
        wiring = diagnose(motions, in_use, in_use.heading_offset if kicker is None else kicker)
    except WheelError as error:
        cure = "no setting cures this: check each motor's plug and direction, and the wheel angles"
        yield Finding(Verdict.FIX, "axes", str(error), cure)
        return
    yield from cures.wiring(wiring, kicker_seen=kicker is not None)
    command, motion = max(zip(commands, motions, strict=True), key=lambda pair: abs(pair[1].turn))
    tell(f"{bench.name} now turns on the spot while its frames cease for {_SILENCE:g} s")
    move = bench.attempt(partial(bench.move, who, command, SILENT_AFTER + _SILENCE))
    yield _watchdog(move.seen.turn / (motion.turn * sum(command)) - (SILENT_AFTER - RAMP / 2))


def _probe(bench: Bench, who: Who, command: Command) -> Motion:
    """There and back, as motion per unit sent. From rest to rest, no delay can distort it."""
    there = bench.move(who, command, _PROBE)
    back = bench.move(who, Command(-command.forward, -command.left, -command.turn), _PROBE)
    told = max(there.told + back.told, RAMP) * sum(command)
    return Motion(
        (there.seen.travel - back.seen.travel) / told, (there.seen.turn - back.seen.turn) / told
    )


def _watchdog(seconds: float) -> Finding:
    cure = f"no setting cures this: its firmware must stop {_DUTY:g} s after the last frame"
    if seconds > _SILENCE - 3 * _LENIENCE:
        text = "it does not stop when frames cease, so it would run away out of range"
        return Finding(Verdict.FIX, "time-out", text, cure)
    text = f"it stops by itself {max(seconds, 0):.2f} s after the last frame"
    if seconds > _DUTY + _LENIENCE:
        return Finding(Verdict.NOTE, "time-out", text, f"set {_DUTY:g} s in its firmware")
    return Finding(Verdict.OK, "time-out", text)
