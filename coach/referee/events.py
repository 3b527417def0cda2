"""What a referee can call: a person, the umpire or a safety check."""

from enum import StrEnum
from typing import NamedTuple

from coach.model.geometry import Vec
from coach.teams import Team


class Call(StrEnum):
    PLAY = "play"
    HALT = "halt"
    STOP = "stop"
    GOAL = "goal"  # for the event's team, as are the next four
    KICKOFF = "kick-off"
    FREE_KICK = "free kick"
    PENALTY = "penalty"
    TIMEOUT = "time-out"
    UNDO_GOAL = "undo goal"
    DROPPED_BALL = "dropped ball"
    CHANGE_ENDS = "change ends"
    NEW_MATCH = "new match"
    SUBSTITUTE = "substitute"  # calls the event's robot off the field, or back
    KEEPER = "keeper"  # makes the event's robot its team's keeper

    @property
    def lifts_a_halt(self) -> bool:
        return self in (Call.PLAY, Call.STOP)


class Event(NamedTuple):
    call: Call
    team: Team | None = None
    spot: Vec | None = None  # in vision's axes
    reason: str = ""
    robot: int | None = None
