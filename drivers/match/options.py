"""What a match is asked to do. Light enough for `coach --help` to import."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from coach.errors import InputError
from coach.teams import Side, Stance, Team
from drivers.views.options import View, default_view
from hw_configs import DEFAULT_PRESET

if TYPE_CHECKING:
    from coach.settings import Settings

LONGEST_MATCH = 1_000_000.0  # seconds
AUTOMATIC = Path("auto")  # for --record and --resume without a file
DEFAULT_GRSIM_HOST = "127.0.0.1"
# These change the play, so a recording keeps them. No others: an MQTT address may hold a password.
PLAY_OPTIONS = ("team", "stance", "blue_side", "drive", "referee", "duration")


class Driven(StrEnum):
    BLUE = "blue"
    YELLOW = "yellow"
    BOTH = "both"


class RefereeKind(StrEnum):
    AUTO = "auto"
    MANUAL = "manual"
    GC = "gc"


_KINDS: dict[str, Callable[[str], object]] = {
    "team": Driven,
    "stance": Stance,
    "blue_side": Side,
    "referee": RefereeKind,
    "view": View,
    "record": Path,
    "resume": Path,
}


@dataclass(frozen=True)
class MatchOptions:
    """Named as on the command line. None is a default that depends on the other options."""

    grsim: bool = False
    grsim_host: str | None = None
    serial: str | None = None
    config: str | None = None
    vision: str | None = None
    vision_from: str | None = None
    interface: str | None = None
    tracked_vision: bool = False
    team: Driven | None = None
    stance: Stance = Stance.NORMAL
    blue_side: Side = Side.LEFT
    drive: str | None = None
    referee: RefereeKind | None = None
    gc: str | None = None
    gc_from: str | None = None
    duration: float | None = None
    seed: int | None = None
    fast: bool | None = None  # None: unless there is a view
    view: View | None = None  # None: no view, keys or gamepad, which a real field always has
    draw: bool = False  # let strategies draw, even without a view or a recording
    record: Path | None = None
    no_record: bool = False
    resume: Path | None = None
    mqtt: str | None = None
    publish_referee: bool = False
    publish_tracked: bool = False
    json: bool = False
    loaded: "Settings | None" = None  # in place of `config`
    overrides: Mapping[str, Any] | None = None  # single keys, nested as in a settings file

    @classmethod
    def parse(cls, **given: Any) -> Self:
        """From a script's arguments, where a choice may be a plain word and a file a string."""
        for key, kind in _KINDS.items():
            if isinstance(word := given.get(key), str):
                try:
                    given[key] = kind(word)
                except ValueError:
                    raise InputError(f"{key} cannot be {word!r}; see `coach --help`") from None
        if isinstance(given.get("config"), Path):
            given["config"] = str(given["config"])
        elif not isinstance(given.get("config"), str | None):
            given["loaded"] = given.pop("config")
        if given.get("serial") is not None and given.get("view") is None:
            given["view"] = default_view(given.get("json", False))
        return cls(**given)

    def settings(self, preset: str = DEFAULT_PRESET) -> "Settings":
        """Those of `config`, or else of `preset`, with the overrides."""
        from coach.settings.real import for_real_robots
        from drivers.settings_file import load_settings

        settings = self.loaded or load_settings(self.config or preset)
        settings = for_real_robots(settings) if self.on_field else settings
        settings = settings.overridden(self.overrides) if self.overrides else settings
        chosen = {"vision_from": self.vision_from, "game_controller_from": self.gc_from}
        network = {key: text for key, text in chosen.items() if text is not None}
        return settings.overridden({"network": network}) if network else settings

    def __post_init__(self) -> None:
        if self.duration is not None and not 0 < self.duration <= LONGEST_MATCH:
            raise InputError(f"--duration must be above 0 and at most {LONGEST_MATCH:,.0f} seconds")
        if self.serial == "":
            raise InputError("--serial needs a port, such as /dev/ttyUSB0 or COM6")
        if self.driven and self.driven[0] not in self.teams:
            raise InputError(f"--drive {self.drive} is not in --team {self.team}")
        for clash, message in self._clashes():
            if clash:
                raise InputError(message)

    @property
    def on_field(self) -> bool:
        return self.serial is not None

    @property
    def on_grsim(self) -> bool:
        return self.grsim or self.grsim_host is not None

    @property
    def embedded(self) -> bool:
        return not (self.on_field or self.on_grsim)

    @property
    def real_time(self) -> bool:
        fast = self.view is None if self.fast is None else self.fast
        return not (self.embedded and fast)

    @property
    def recorded(self) -> bool:
        return bool(self.record or (self.on_field and not self.no_record))

    @property
    def teams(self) -> tuple[Team, ...]:
        if self.team is None and self.on_field:
            return tuple(Team) if self.driven and self.driven[0] is Team.YELLOW else (Team.BLUE,)
        return tuple(Team) if self.team in (None, Driven.BOTH) else (Team(str(self.team)),)

    @property
    def refereed_by(self) -> RefereeKind:
        return self.referee or (RefereeKind.MANUAL if self.on_field else RefereeKind.AUTO)

    @property
    def driven(self) -> tuple[Team, int] | None:
        if self.drive is None:
            return None
        if name := re.fullmatch(r"(blue|yellow) ?([0-9]{1,2})", self.drive.lower()):
            return Team(name[1]), int(name[2])
        raise InputError(f"--drive needs a robot such as blue0 or yellow1, not {self.drive!r}")

    def _clashes(self) -> list[tuple[object, str]]:
        following = self.refereed_by is RefereeKind.GC
        needs_people = self.refereed_by is not RefereeKind.AUTO or self.drive or self.resume
        return [
            (self.on_field and self.on_grsim, "choose either --grsim or --serial"),
            (
                self.fast and not self.embedded,
                "--fast needs the embedded simulator: grSim and real robots run in real time",
            ),
            (
                self.fast and needs_people,
                "--fast waits for nobody, so it cannot go with --drive, --resume "
                "or a --referee other than auto",
            ),
            (
                self.embedded and (self.vision or self.vision_from or self.tracked_vision),
                "--vision-from, --vision and --tracked-vision need --grsim or --serial",
            ),
            (
                self.gc and not (following or self.publish_referee),
                "--gc needs --referee gc or --publish-referee",
            ),
            (self.gc_from and not following, "--gc-from needs --referee gc"),
            (following and self.publish_referee, "--publish-referee cannot go with --referee gc"),
            (
                following and self.resume,
                "--referee gc needs no --resume: the controller keeps score",
            ),
            (self.record and self.no_record, "choose either --record or --no-record"),
        ]
