"""The league's game controller: following its messages, and publishing our own."""

from coach.referee.controller.follower import Follower
from coach.referee.controller.message import (
    ControllerCommand,
    ControllerMessage,
    GameEvent,
    Stage,
    TeamInfo,
)
from coach.referee.controller.publisher import Publisher

__all__ = [
    "ControllerCommand",
    "ControllerMessage",
    "Follower",
    "GameEvent",
    "Publisher",
    "Stage",
    "TeamInfo",
]
