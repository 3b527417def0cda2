"""`coach doctor`: checking vision, the radio, the gamepad and the broker."""

from collections.abc import Iterator
from time import sleep

from coach.errors import CoachError
from coach.settings import Settings
from drivers.doctor.findings import Finding, Verdict, failure
from drivers.doctor.radio import check_radio
from drivers.doctor.vision import check_vision
from drivers.gamepad.device import SETTLE_SECONDS, Gamepad
from drivers.match.options import MatchOptions
from drivers.settings_file import load_settings
from hw_configs import DEFAULT_PRESET


def check_set_up(options: MatchOptions) -> Iterator[Finding]:
    settings = load_settings(options.config or DEFAULT_PRESET)
    yield from check_vision(options, settings)
    if not options.on_grsim:
        yield from check_radio(options, settings)
    yield from check_gamepad()
    yield from check_mqtt(options.mqtt, settings)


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
