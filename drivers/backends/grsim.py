"""grSim, or any simulator that speaks its protocols, as it happens to be set up."""

from collections.abc import Iterator, Set
from contextlib import ExitStack, closing
from math import inf
from time import perf_counter
from typing import Any, NamedTuple

from pydantic import ValidationError

from coach.errors import CoachError
from coach.match.observation import Observation
from coach.model.detections import Geometry
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.linked import EXPLAIN_AFTER, LinkedBackend, no_vision, open_vision
from drivers.link.grsim import GrSimTransmitter
from drivers.link.link import Link
from drivers.match.options import DEFAULT_GRSIM_HOST, MatchOptions
from drivers.radio.codecs import narrowed
from drivers.settings_file import nearest_preset
from drivers.terminal_text import tell
from drivers.udp import resolve
from drivers.vision.receiver import VisionReceiver
from hw_configs import DEFAULT_PRESET

PATIENCE = 15.0  # seconds without vision before giving up, so that a script does not hang
_GEOMETRY_WAIT = 2.0  # grSim announces its field twice a second
_ROLL_CALL = 0.1  # long enough to see every robot despite dropouts
_LATENCY = {"vision": 0.0, "command": 0.017}  # it answers in its next step
_ADVICE = (
    "grSim is running, that its Communication settings send vision there (else give --vision), "
    "and that no firewall drops UDP"
)


class Survey(NamedTuple):
    geometry: Geometry | None
    robots: Set[tuple[Team, int]]


class GrSimBackend(LinkedBackend):
    own_pace = True

    def __init__(self, options: MatchOptions, stack: ExitStack) -> None:
        given = options.settings()
        host = resolve(options.grsim_host or DEFAULT_GRSIM_HOST)
        help = no_vision(options, given, _ADVICE)
        vision = open_vision(options, given)
        stack.callback(vision.close)
        survey = _survey(vision, help)
        name = nearest_preset(survey.geometry)
        chosen = options.config or options.loaded
        stated = given.latency.model_fields_set if chosen else set()
        settings = narrowed(fitted(options.settings(name), survey, stated))
        transmitter = GrSimTransmitter(host, settings.network)
        link = stack.enter_context(
            closing(Link([transmitter], settings, options.teams, latching=False))
        )
        link.wait_until_open()
        super().__init__(settings, vision, link, help)
        self.geometry = survey.geometry
        for line in introduce(None if chosen else name, settings, survey):
            tell(line)

    def observe(self) -> Observation:
        if self.silence > PATIENCE:
            raise CoachError("; ".join(self._vision.faults) or self._help)
        return super().observe()


def fitted(settings: Settings, survey: Survey, stated: Set[str]) -> Settings:
    """With grSim's field and robots, and its latency but for the keys that the user `stated`."""
    changes: dict[str, Any] = {
        "field": survey.geometry.field if survey.geometry else {},
        "latency": {key: value for key, value in _LATENCY.items() if key not in stated},
    }
    for team in Team:
        own = settings.team(team)
        present = sorted(number for colour, number in survey.robots if colour is team)
        # Absent ids are kept, so that a robot plays as soon as it appears.
        if not set(present) & set(own.squad):
            changes[team.value] = {"ids": [*present, *own.ids][: len(own.ids)]}
    try:
        return settings.overridden(changes)
    except ValidationError as error:
        problem = error.errors()[0]["msg"]
        raise CoachError(
            f"the field that grSim announces cannot be played on: {problem}"
        ) from error


def _survey(vision: VisionReceiver, help: str) -> Survey:
    started, first_frame, explained = perf_counter(), inf, False
    geometry: Geometry | None = None
    robots: set[tuple[Team, int]] = set()
    while perf_counter() - first_frame < (_ROLL_CALL if geometry else _GEOMETRY_WAIT):
        frames, announced, _ = vision.wait_round(_ROLL_CALL)
        if vision.faults and perf_counter() - started > EXPLAIN_AFTER:
            raise CoachError(vision.faults[0])
        geometry = announced or geometry
        robots.update(robot[:2] for frame in frames for robot in frame.robots)
        if frames:
            first_frame = min(first_frame, perf_counter())
        elif vision.faults:  # what was heard so far may be another's
            first_frame, geometry, robots = inf, None, set()
        silence = perf_counter() - started if first_frame == inf else 0.0
        if silence > PATIENCE:
            raise CoachError(f"gave up after {PATIENCE:g} s: {help}")
        if silence > EXPLAIN_AFTER and not explained:
            explained = True
            tell(f"{help}. Waiting up to {PATIENCE:g} s.")
    return Survey(geometry, robots)


def introduce(preset: str | None, settings: Settings, survey: Survey) -> Iterator[str]:
    """`preset` is the one that we picked, if the user named none."""

    def playing(team: Team) -> int:
        own = settings.team(team)
        return min(sum((team, n) in survey.robots for n in own.squad), len(own.ids))

    field = settings.field
    source = "grSim's field is" if survey.geometry else "no field was announced; assuming"
    yield (
        f"{source} {field.length:g} x {field.width:g} m. Playing {preset or 'your settings'}, "
        f"{playing(Team.BLUE)} against {playing(Team.YELLOW)}."
    )
    if preset not in (None, DEFAULT_PRESET):
        yield "for 2v2, close grSim, run `coach grsim-settings --install`, and start grSim again"
