"""Writing out the reference firmware, with a team's ids, baud rate and wheels."""

from collections.abc import Iterable
from importlib.resources import files
from math import cos, degrees, sin
from pathlib import Path
from tempfile import TemporaryDirectory

from coach.errors import InputError
from coach.settings import Settings, TeamSettings
from coach.teams import Team
from drivers.new_file import writing
from drivers.radio.roster import Roster, listeners

_LIBRARY = {"robot": "coach_", "base_station": "coach_packet"}  # the files that each sketch needs
_SHORTEST_RECHARGE = 0.1  # seconds; a kick is repeated until vision sees that the ball has left
_HEADER = """\
// Written by `coach firmware`. Keep it in step with the coach's settings file.
#pragma once

#define BAUD {baud}UL
"""


def write_firmware(folder: Path, settings: Settings, team: Team) -> Roster:
    """Write both sketches, each whole or not at all. Returns the robots that they know."""
    roster = listeners(settings, team)
    if roster.radio.codec_name != "packet":
        raise InputError(
            f"the reference firmware speaks the codec packet, not {roster.radio.codec_name}: "
            'set radio.codec = "packet" and no radio.codec_file'
        )
    header = _HEADER.format(baud=roster.radio.baud)
    headers = {"robot": header + _robots(roster, settings), "base_station": header}
    with writing(folder):
        for sketch in (folder / name for name in headers):
            if sketch.exists() or sketch.is_symlink():
                raise InputError(
                    f"{sketch} already exists: choose another folder. "
                    "To take over new settings, copy each settings.h from there."
                )
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".") as staging:
            for name, text in headers.items():
                _write_sketch(Path(staging, name), text)
            for name in headers:
                Path(staging, name).rename(folder / name)
    return roster


def top_speed(team: TeamSettings, number: int) -> float:
    """A robot's wheels' limit in rad/s. If the settings give none, the most that it can be told."""
    robot = team.robots.of(number)
    wheels = robot.wheels
    rim = robot.max_speed + robot.max_turn_rate * wheels.distance
    return wheels.top_speed or rim / wheels.radius


def _write_sketch(sketch: Path, header: str) -> None:
    source = files("hw_configs") / "firmware"
    library = (source / "library").iterdir()
    needed = [file for file in library if file.name.startswith(_LIBRARY[sketch.name])]
    sketch.mkdir()
    for file in (*needed, *(source / sketch.name).iterdir()):
        (sketch / file.name).write_bytes(file.read_bytes())
    (sketch / "settings.h").write_text(header, encoding="ascii")


def _robots(roster: Roster, settings: Settings) -> str:
    names = {key: f"{team.name}_{number}" for key, (team, number) in roster.robots.items()}
    lines = [
        "",
        "// CHOOSE THE ROBOT BEFORE EACH UPLOAD, by the team and id that vision gives it.",
        f"#define THIS_ROBOT {next(iter(names.values()))}",
        "",
        '#include "coach_robot.h"',
        "",
        *(f"#define {name} {place}" for place, name in enumerate(names.values(), 1)),
        "",
    ]
    for place, (key, (team, number)) in enumerate(roster.robots.items()):
        own = settings.team(team)
        wheels = own.robots.of(number).wheels
        recharge = max(own.kick.of(number).cooldown, _SHORTEST_RECHARGE)
        sizes = wheels.radius, wheels.distance, top_speed(own, number)
        angles = ", ".join(f"{degrees(angle):.0f}" for angle in wheels.angles)
        lines += [
            f"#{'elif' if place else 'if'} THIS_ROBOT == {names[key]}",
            "static const coach_config ROBOT = {",
            f"    {key},  // radio id",
            f"    {recharge * 1000:.0f},  // ms between kicks",
            f"    {{{len(wheels.angles)}, {_floats(sizes)},  // count, radius, distance, top speed",
            f"     {{{_floats(map(sin, wheels.angles))}}},  // sines of {angles} degrees",
            f"     {{{_floats(map(cos, wheels.angles))}}}}},  // cosines",
            "};",
        ]
    return "\n".join(
        [*lines, "#else", '#error "THIS_ROBOT is none of the robots above"', "#endif\n"]
    )


def _floats(values: Iterable[float]) -> str:
    return ", ".join(f"{value:.5f}f" for value in values)
