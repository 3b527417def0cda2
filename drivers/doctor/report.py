"""Running the checks, and saying what came of them."""

from collections.abc import Iterable
from itertools import chain

from coach.errors import CoachError, InputError
from drivers.config.settings_extension import numbered, write_extension
from drivers.doctor.bring_up import bring_up
from drivers.doctor.devices import check_gamepad, check_mqtt, check_radio
from drivers.doctor.findings import Finding, Verdict, show
from drivers.doctor.fixes import Cures
from drivers.doctor.vision import check_vision
from drivers.match.options import MatchOptions
from drivers.new_file import claim
from drivers.settings_file import load_settings
from drivers.terminal_text import printable
from hw_configs import DEFAULT_PRESET


def check_set_up(options: MatchOptions) -> None:
    settings = load_settings(options.config or DEFAULT_PRESET)
    radio = () if options.on_grsim else check_radio(options, settings)
    checks = check_vision(options, settings), radio, check_gamepad()
    _conclude(_shown(chain(*checks, check_mqtt(options.mqtt, settings))))


def check_robot(options: MatchOptions, number: int | None) -> None:
    config = options.config or DEFAULT_PRESET
    settings = load_settings(config)
    if len(options.teams) > 1:
        raise InputError("--move takes one robot: give --team blue or --team yellow")
    team = options.teams[0]
    own = settings.team(team)
    number = own.ids[0] if number is None else number
    if not (options.serial or own.radio.port):
        raise InputError("--move needs the radio: add --serial PORT")
    if number not in own.ids + own.spares:
        raise InputError(f"{team}{number} is not in the settings: add it to {team}.ids or spares")
    cures = Cures(settings, team, number)
    try:
        faults = _shown(bring_up(options, (team, number), cures))
    finally:
        if cures.keys:
            _offer(cures, config, f"{team}{number}")
    _conclude(faults)


def _offer(cures: Cures, config: str, name: str) -> None:
    path = next(path for path in numbered(name) if not path.exists())
    claim(path)
    write_extension(path, config, cures.keys, f"Written by coach doctor --move for {name}.")
    lines = path.read_text(encoding="utf-8").splitlines()
    print("", *(f"    {printable(line)}".rstrip() for line in lines), "", sep="\n")
    print(f"Wrote {path}. Run this again with --config {path} to confirm it.", flush=True)


def _shown(findings: Iterable[Finding]) -> int:
    """How many need fixing."""
    faults = 0
    for finding in findings:
        show(finding)
        faults += finding.verdict is Verdict.FIX
    return faults


def _conclude(faults: int) -> None:
    if faults:
        raise CoachError(f"{faults} thing{'s' * (faults > 1)} to fix")
    print("Nothing to fix.")
