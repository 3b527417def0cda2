"""Turning what a robot did into findings, and into the settings that fix them."""

from collections.abc import Iterator
from math import degrees
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from coach.errors import InputError
from coach.model.geometry import wrap
from coach.settings import merge
from coach.settings.radio import Correction
from coach.teams import Team
from drivers.config.settings_extension import numbered, write_extension
from drivers.doctor.findings import Finding, Verdict
from drivers.doctor.search import Address
from drivers.match.options import MatchOptions
from drivers.new_file import claim
from drivers.radio.codecs import load_codec
from drivers.settings_file import load_settings
from hw_configs import DEFAULT_PRESET

_TOLERANCES = {"speed_scale": 0.08, "turn_scale": 0.15, "heading_offset": 0.07}
_ROTATIONS = ("left", "-forward"), ("-forward", "-left"), ("-left", "forward")
_BY_SETTINGS = "the settings below fix this"


class Fixes:
    """The changes to the settings that one robot has been found to need."""

    def __init__(self, options: MatchOptions, number: int | None) -> None:
        if len(options.teams) > 1:
            raise InputError("--move takes one robot: give --team blue or --team yellow")
        self._base, team = options.config or DEFAULT_PRESET, options.teams[0]
        self.settings = load_settings(self._base)  # with the fixes so far
        self.keys: dict[str, Any] = {}  # the same fixes, as in a settings file
        own = self.settings.team(team)
        number = own.ids[0] if number is None else number
        if number not in own.squad:
            raise InputError(
                f"{team}{number} is not in the settings: add it to {team}.ids or spares"
            )
        self.robot = self._team, self._number = team, number

    def save(self) -> Path:
        """Write the fixes to a new settings file, named for the robot."""
        name = f"{self._team}{self._number}"
        path = next(path for path in numbered(name) if not path.exists())
        claim(path)
        write_extension(path, self._base, self.keys, f"Written by coach doctor --move for {name}.")
        return path

    @property
    def correction(self) -> Correction:
        return self.settings.team(self._team).radio.corrections.get(self._number, Correction())

    def radio_id(self, number: int) -> int:
        radio = self.settings.team(self._team).radio
        return radio.ids.get(number, load_codec(radio).default_id(self._team, number))

    def address(self, found: Address) -> Iterator[Finding]:
        own = self.settings.team(self._team)
        in_use = own.radio.codec_name
        if found.codec:
            self._radio(
                {"codec": found.codec} | ({"codec_file": ""} if own.radio.codec_file else {})
            )
            yield Finding(
                Verdict.FIX, "codec", f"it speaks {found.codec}, not {in_use}", _BY_SETTINGS
            )
        else:
            yield Finding(Verdict.OK, "codec", f"it speaks {in_use}")
        believed = self.radio_id(self._number)
        if found.radio_id == believed:
            yield Finding(Verdict.OK, "id", f"it answers to radio id {believed}")
            return
        ids, fix = {self._number: found.radio_id}, _BY_SETTINGS
        for other in own.squad:
            if self.radio_id(other) == found.radio_id:
                ids[other] = believed
                fix += f", and give {self._team}{other} id {believed}: check that robot next"
        self._change({self._team.value: {"radio": {"ids": ids}}})
        text = f"it answers to radio id {found.radio_id}, not {believed}"
        yield Finding(Verdict.FIX, "id", text, fix)

    def wiring(self, found: Correction, kicker_seen: bool) -> Iterator[Finding]:
        in_use = self.correction
        if found.axes == in_use.axes:
            yield Finding(Verdict.OK, "axes", "forward, left and turn are as told")
        else:
            self._correct("axes", list(found.axes))
            text = "it takes a frame's forward, left and turn as {}, {} and {}".format(*found.axes)
            yield Finding(Verdict.FIX, "axes", text, _BY_SETTINGS)
            if not kicker_seen and found.axes[:2] in _ROTATIONS:
                text = "a pattern that is mounted a quarter or half turn off would look the same"
                fix = "to tell, run this again as it was, with the ball touching the kicker"
                yield Finding(Verdict.NOTE, "axes", text, fix)
        error = wrap(found.heading_offset - in_use.heading_offset)
        text = f"its front is {round(degrees(error)):+d} degrees from where vision has it"
        if abs(error) < _TOLERANCES["heading_offset"]:
            yield Finding(Verdict.OK, "heading", text)
        else:
            self._correct("heading_offset", round(found.heading_offset, 3))
            yield Finding(
                Verdict.FIX, "heading", text, f"straighten its pattern, or {_BY_SETTINGS}"
            )
        yield self._scale("drives", "speed_scale", "full_speed", found)
        yield self._scale("turns", "turn_scale", "full_turn_rate", found)

    def _scale(self, verb: str, key: str, ascii_key: str, found: Correction) -> Finding:
        radio, scale = self.settings.team(self._team).radio, getattr(found, key)
        ratio = scale / getattr(self.correction, key)
        text = f"it {verb} {ratio:.2f} times as fast as told"
        if abs(ratio - 1) < _TOLERANCES[key]:
            return Finding(Verdict.OK, "speed", text)
        try:
            if radio.codec == "ascii" and not radio.codec_file and "turn" in found.axes[2]:
                # The full scale also tells strategies how fast the robots can go.
                self._radio({ascii_key: round(getattr(radio, ascii_key) * ratio, 3)})
            else:
                self._correct(key, round(scale, 3))
        except ValidationError:
            return Finding(Verdict.FIX, "speed", text, "correct the units in its firmware")
        return Finding(Verdict.FIX, "speed", text, _BY_SETTINGS)

    def _correct(self, key: str, value: object) -> None:
        self._change({self._team.value: {"radio": {"corrections": {self._number: {key: value}}}}})

    def _radio(self, keys: dict[str, Any]) -> None:
        """For both teams if they are alike in these keys, as teams on one port must be."""
        blue, yellow = (
            self.settings.team(team).radio.model_dump(include=set(keys)) for team in Team
        )
        self._change({"radio": keys} if blue == yellow else {self._team.value: {"radio": keys}})

    def _change(self, keys: dict[str, Any]) -> None:
        self.settings = self.settings.overridden(keys)
        self.keys = merge(self.keys, to_jsonable_python(keys))  # TOML's keys are text
