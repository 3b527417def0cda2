"""`coach doctor`: checking vision, the radio, the gamepad and the broker."""

from collections.abc import Iterator
from contextlib import closing
from time import perf_counter, sleep

from coach.commands import STOP
from coach.errors import CoachError
from coach.failure import describe_failure
from coach.safety.relay import TICK
from coach.settings import Settings
from drivers.doctor.findings import Finding, Verdict, failure
from drivers.doctor.vision import check_vision
from drivers.gamepad.device import SETTLE_SECONDS, Gamepad
from drivers.link.radio import RadioTransmitter
from drivers.match.options import MatchOptions
from drivers.radio.port import ports_found
from drivers.radio.roster import Roster, rosters
from drivers.settings_file import load_settings
from hw_configs import DEFAULT_PRESET

BOOT_TIME = 2.0  # seconds; many radios restart when their port is opened


def check_set_up(options: MatchOptions) -> Iterator[Finding]:
    settings = load_settings(options.config or DEFAULT_PRESET)
    yield from check_vision(options, settings)
    if not options.on_grsim:
        yield from check_radio(options, settings)
    yield from check_gamepad()
    yield from check_mqtt(options.mqtt, settings)


def check_radio(options: MatchOptions, settings: Settings) -> Iterator[Finding]:
    try:
        ports = rosters(settings, options.teams, options.serial or "")
    except CoachError as error:
        yield failure("radio", error)
        return
    for name, roster in ports.items():
        if not name:
            yield Finding(
                Verdict.NOTE, "radio", f"not checked. {ports_found()}", "add --serial PORT"
            )
            continue
        try:
            yield from _send_zeros(name, roster, settings)
        except CoachError as error:
            yield failure("radio", error)
        except Exception as error:  # from a user's codec
            yield failure("radio", CoachError(f"the codec failed: {describe_failure(error)}"))


def _send_zeros(name: str, roster: Roster, settings: Settings) -> Iterator[Finding]:
    zeros = {team: dict.fromkeys(range(16), STOP) for team, _ in roster.robots.values()}
    with closing(RadioTransmitter(name, roster, settings)) as transmitter:
        transmitter.open()
        deadline = perf_counter() + BOOT_TIME + 0.5
        while True:
            transmitter.send(zeros, now := perf_counter())
            report = transmitter.report(now)
            if now > deadline or len(report.replies) == len(roster.robots):
                break
            sleep(TICK)
    radio, replies = roster.radio, dict(report.replies)
    if not report.faults:
        text = f"{name} takes {radio.codec_name} frames at {radio.baud} baud"
        yield Finding(Verdict.OK, "radio", text)
    for fault in (*report.faults, *report.notices):
        yield Finding(Verdict.FIX, "radio", fault)
    if not replies:
        text = "no robot replies, and their firmware need not"
        yield Finding(Verdict.NOTE, "radio", text, "coach doctor --move shows whether they listen")
        return
    for radio_id, (team, number) in roster.robots.items():
        robot = f"{team}{number} (radio id {radio_id})"
        if reply := replies.get(f"{team}{number}"):
            volts = f", battery {reply.battery:.1f} V" if reply.battery else ""
            yield Finding(Verdict.OK, "radio", f"{robot} replies{volts}")
        else:
            verdict = Verdict.FIX if number in settings.team(team).ids else Verdict.NOTE
            fix = f"switch it on, or find its id with coach doctor --move --robot {number}"
            yield Finding(verdict, "radio", f"{robot} does not reply, though others do", fix)


def check_gamepad() -> Iterator[Finding]:
    with Gamepad() as pad:
        pad.poll()
        sleep(SETTLE_SECONDS)  # some systems announce pads a moment after they are asked
        pad.poll()
        names, unknown = pad.names, pad.unknown
    if names:
        others = f"; {', '.join(names[1:])} can only halt" * (len(names) > 1)
        yield Finding(Verdict.OK, "gamepad", f"{names[0]} referees{others}")
    for name in unknown:
        fix = "put a mapping for it in the environment variable SDL_GAMECONTROLLERCONFIG"
        yield Finding(Verdict.NOTE, "gamepad", f"the buttons of {name} are unknown", fix)
    if not (names or unknown):
        fix = "plug one in or pair it, or referee with the keys"
        yield Finding(Verdict.NOTE, "gamepad", "none is connected", fix)


def check_mqtt(url: str | None, settings: Settings) -> Iterator[Finding]:
    if url is None:
        yield Finding(Verdict.NOTE, "broker", "not checked", "add --mqtt URL if you use telemetry")
        return
    from drivers.mqtt.connection import check_broker

    try:
        yield Finding(Verdict.OK, "broker", f"logged in at {check_broker(url, settings.mqtt)}")
    except CoachError as error:
        fix = "check that the broker runs, and the address, user and password in --mqtt"
        yield failure("broker", error)._replace(fix=fix)
