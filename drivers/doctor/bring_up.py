"""`coach doctor --move`: finding out how a new robot really answers its commands."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing
from functools import partial

from coach.calibration.wiring import Motion, WheelError, diagnose
from coach.commands import Command
from coach.errors import InputError
from coach.model.geometry import wrap
from drivers.backends.linked import vision_address
from drivers.doctor.connection import connect
from drivers.doctor.dead_man import DeadMan
from drivers.doctor.findings import Finding, Verdict
from drivers.doctor.fixes import Fixes
from drivers.doctor.mover import RAMP, SILENT_AFTER, SPEED, TURN_RATE, RobotKey, RobotMover
from drivers.doctor.search import Address, answers, search
from drivers.match.interruption import Interruption
from drivers.match.options import MatchOptions
from drivers.radio.codecs import narrowed
from drivers.radio.roster import Roster
from drivers.terminal_text import tell
from drivers.vision.receiver import VisionReceiver

_PROBE = 1.1  # seconds
_SILENCE = 1.5
_TIMEOUT, _TOLERANCE = 0.25, 0.12  # seconds in which firmware must stop, and what we may mismeasure
_TOUCHING = 0.03


def bring_up(options: MatchOptions, fixes: Fixes) -> Iterator[Finding]:
    settings, robot = fixes.settings, fixes.robot
    port = settings.team(robot[0]).radio.port or options.serial
    if not port:
        raise InputError("--move needs the radio: add --serial PORT")
    with Interruption() as interruption, ExitStack() as stack:
        try:
            button = stack.enter_context(closing(DeadMan(settings.gamepad)))
            address, chosen = vision_address(options, settings), settings.network.vision_from
            vision = VisionReceiver(address, options.interface, chosen=chosen)
            stack.callback(vision.close)
            mover = RobotMover(settings, robot, button, partial(connect, vision, port))
            tell(f"{mover.name} will creep about 20 cm each way and turn. Its kicker stays off.")
            yield from examine(mover, fixes)
        finally:
            interruption.closing = True


def examine(mover: RobotMover, fixes: Fixes) -> Iterator[Finding]:
    """Find the robot's codec and id, then its axes and scales, then its time-out."""

    def connected() -> AbstractContextManager[None]:
        roster = Roster(fixes.settings.team(robot[0]).radio, {fixes.radio_id(robot[1]): robot})
        return mover.connected(roster, fixes.settings)

    robot = fixes.robot
    believed = fixes.radio_id(robot[1])
    with connected():
        kicker = mover.attempt(partial(_kicker_angle, mover, fixes, robot))
        if answers(mover, robot):
            yield from fixes.address(Address("", believed))
            yield from _drive(mover, fixes, kicker)
            return
    instead = f"; {mover.moved_instead} moved instead" if mover.moved_instead else ""
    tell(f"{mover.name} does not answer to radio id {believed}{instead}.")
    tell("other ids come next, so SWITCH OFF EVERY OTHER ROBOT in range.")
    mover.button.trip()
    found = search(mover, fixes.settings, robot, {believed} if mover.moved_instead else set())
    if found is None:
        fix = "check its power, radio channel and radio.baud; give an id above 31 in radio.ids"
        yield Finding(Verdict.FIX, "id", f"{mover.name} answers to no codec and id tried", fix)
        return
    yield from fixes.address(found)
    with connected():
        yield from _drive(mover, fixes, kicker)


def _kicker_angle(mover: RobotMover, fixes: Fixes, robot: RobotKey) -> float | None:
    """The angle from vision's heading to a ball that touches the robot, if one does."""
    _, position, heading = mover.pose()
    reach = fixes.settings.team(robot[0]).robots.radius + fixes.settings.ball.radius + _TOUCHING
    if mover.ball is None or position.distance(mover.ball) > reach:
        return None
    tell(f"the ball touches {mover.name}, so that side is taken for its kicker")
    return wrap(position.bearing(mover.ball) - heading)


def _drive(mover: RobotMover, fixes: Fixes, kicker: float | None) -> Iterator[Finding]:
    robot = fixes.robot
    limits = narrowed(fixes.settings).team(robot[0]).robots.of(robot[1])
    speed = min(SPEED, limits.max_speed)
    commands = [Command(forward=speed), Command(left=speed)]
    motions = [mover.attempt(partial(_probe, mover, robot, command)) for command in commands]
    # If a speed meant for driving turned it, the one for turning may drive it: keep that low too.
    mixed_up = any(motion.is_turn for motion in motions)
    commands.append(Command(turn=speed if mixed_up else min(TURN_RATE, limits.max_turn_rate)))
    motions.append(mover.attempt(partial(_probe, mover, robot, commands[-1])))
    in_use = fixes.correction
    try:
        wiring = diagnose(motions, in_use, in_use.heading_offset if kicker is None else kicker)
    except WheelError as error:
        fix = "no setting fixes this: check each motor's plug and direction, and the wheel angles"
        yield Finding(Verdict.FIX, "axes", str(error), fix)
        return
    yield from fixes.wiring(wiring, kicker_seen=kicker is not None)
    command, motion = max(zip(commands, motions, strict=True), key=lambda pair: abs(pair[1].turn))
    tell(f"{mover.name} now turns on the spot while its frames cease for {_SILENCE:g} s")
    move = mover.attempt(partial(mover.move, robot, command, SILENT_AFTER + _SILENCE))
    yield _watchdog(
        move.seen.turn / (motion.turn * sum(command.speeds)) - (SILENT_AFTER - RAMP / 2)
    )


def _probe(mover: RobotMover, robot: RobotKey, command: Command) -> Motion:
    """The motion per unit of `command`. Moves go from rest to rest, so latency cancels out."""
    there = mover.move(robot, command, _PROBE)
    back = mover.move(robot, command.scaled(-1), _PROBE)
    told = max(there.told + back.told, RAMP) * sum(command.speeds)
    return Motion(
        (there.seen.travel - back.seen.travel) / told, (there.seen.turn - back.seen.turn) / told
    )


def _watchdog(seconds: float) -> Finding:
    fix = f"no setting fixes this: its firmware must stop {_TIMEOUT:g} s after the last frame"
    if seconds > _SILENCE - 3 * _TOLERANCE:
        text = "it does not stop when frames cease, so it would run away out of range"
        return Finding(Verdict.FIX, "time-out", text, fix)
    text = f"it stops by itself {max(seconds, 0):.2f} s after the last frame"
    if seconds > _TIMEOUT + _TOLERANCE:
        return Finding(Verdict.NOTE, "time-out", text, f"set {_TIMEOUT:g} s in its firmware")
    return Finding(Verdict.OK, "time-out", text)
