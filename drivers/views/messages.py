"""What the match sends to the console, and what the console hands to a screen.

A text view gets plain words, so that its process needs neither NumPy nor pydantic.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from coach.teams import PerTeam, Stance, Team

if TYPE_CHECKING:
    from coach.snapshot import Snapshot


class TeamPanel(NamedTuple):
    team: Team
    title: str
    rows: tuple[tuple[int, str, str], ...]  # id, role and state


class StatusPanel(NamedTuple):
    names: PerTeam[str]
    score: PerTeam[int]
    clock: str
    halted: bool
    referee: str
    teams: tuple[TeamPanel, ...]
    notices: tuple[str, ...]
    frame_rate: float


class Update(NamedTuple):
    picture: Snapshot | StatusPanel | None  # a newer one replaces it
    lines: tuple[str, ...]  # for the log, which loses none
    goals: int
    stances: dict[Team, Stance]


class Frame(NamedTuple):
    """All that a screen needs for one drawing."""

    picture: Snapshot | StatusPanel | None = None
    lines: tuple[str, ...] = ()
    prompt: str = ""
    help: bool = False
    gamepad: str = ""  # its name
