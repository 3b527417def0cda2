"""Team colours, the ends they defend, and stances."""

from __future__ import annotations

from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Team(StrEnum):
    BLUE = "blue"
    YELLOW = "yellow"

    @property
    def other(self) -> Team:
        return Team.YELLOW if self is Team.BLUE else Team.BLUE


class Side(StrEnum):
    """The end that a team defends. Left is -x."""

    LEFT = "left"
    RIGHT = "right"

    @property
    def other(self) -> Side:
        return Side.RIGHT if self is Side.LEFT else Side.LEFT


class Stance(StrEnum):
    DEFENSIVE = "defensive"
    NORMAL = "normal"
    OFFENSIVE = "offensive"
    AUTO = "auto"


class PerTeam(NamedTuple, Generic[T]):
    """One value for each colour, such as the score."""

    blue: T
    yellow: T

    def of(self, team: Team) -> T:
        return self.blue if team == "blue" else self.yellow  # an enum's members are slow to find

    def changed(self, team: Team, value: T) -> PerTeam[T]:
        return PerTeam(value, self.yellow) if team is Team.BLUE else PerTeam(self.blue, value)
