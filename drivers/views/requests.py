"""What the window asks of the workbench. Unlike inputs, none of these reaches a tick."""

from enum import Enum, auto
from typing import NamedTuple

from coach.teams import Team


class Press(Enum):
    PAUSE = auto()  # or play on
    STEP_BACK = auto()
    STEP_ON = auto()
    SLOWER = auto()
    FASTER = auto()
    PREVIOUS_GOAL = auto()
    NEXT_GOAL = auto()
    WHAT_IF = auto()
    BACK = auto()  # from a what-if


class Seek(NamedTuple):
    position: float  # seconds


class Jump(NamedTuple):
    seconds: float


class ChooseStrategy(NamedTuple):
    """Who plays for a team in a what-if."""

    team: Team
    name: str


class SaveTest(NamedTuple):
    team: Team | None = None  # whose test; None leaves the choice to the workbench


Request = Press | Seek | Jump | ChooseStrategy | SaveTest
