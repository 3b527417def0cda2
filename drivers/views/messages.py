"""What the match sends to the console, and what the console hands to a screen.

A text view gets plain words, so that its process needs neither NumPy nor pydantic.
"""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from coach.teams import PerTeam, Stance, Team

if TYPE_CHECKING:
    from coach.settings.parameters import Described
    from coach.snapshot import Snapshot
    from drivers.keyboard.squad import Chosen
    from drivers.views.graphs import Graph


class TeamPanel(NamedTuple):
    team: Team
    title: str
    squad: str  # cards, time-outs and the keeper
    rows: tuple[tuple[int, str, str], ...]  # id, role and state


class StatusPanel(NamedTuple):
    names: PerTeam[str]
    score: PerTeam[int]
    clock: str
    halted: bool
    referee: str
    event: str
    teams: tuple[TeamPanel, ...]
    notices: tuple[str, ...]
    frame_rate: float


class Mode(Enum):
    LIVE = auto()  # on a field or on grSim, whose time cannot be held
    SIMULATED = auto()
    RECORDED = auto()
    WHAT_IF = auto()


class Playback(NamedTuple):
    start: float  # positions, in seconds
    end: float
    position: float
    speed: float
    paused: bool
    at_present: bool  # of a simulated match, where the ball and robots can be moved
    goals: tuple[tuple[float, Team], ...]
    reading: bool = False  # a recording's end has not been reached yet


class Bench(NamedTuple):
    """What the window shows round the field."""

    mode: Mode = Mode.LIVE
    graphs: tuple[Graph, ...] = ()
    parameters: tuple[tuple[Team, tuple[Described, ...]], ...] = ()  # that may be changed now
    playback: Playback | None = None
    title: str = ""
    news: str = ""
    strategies: tuple[tuple[str, str], ...] = ()  # for a what-if: each name, and its label
    chosen: PerTeam[str] = PerTeam("", "")


class Update(NamedTuple):
    picture: Snapshot | StatusPanel | None  # a newer one replaces it
    lines: tuple[str, ...]  # for the log, which loses none
    goals: int
    stances: dict[Team, Stance]
    ours: tuple[Chosen, ...] = ()  # the robots of the teams that we drive
    bench: Bench = Bench()


class Frame(NamedTuple):
    """All that a screen needs for one drawing."""

    picture: Snapshot | StatusPanel | None = None
    lines: tuple[str, ...] = ()
    prompt: str = ""
    help: bool = False
    gamepad: str = ""  # its name
    bench: Bench = Bench()
    chosen: Chosen | None = None
