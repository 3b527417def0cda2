"""The league's Referee packet as plain data, in metres and seconds."""

from enum import IntEnum
from typing import NamedTuple

from coach.model.geometry import Vec
from coach.teams import Team


class Stage(IntEnum):
    """Numbered as on the wire."""

    NORMAL_FIRST_HALF_PRE = 0
    NORMAL_FIRST_HALF = 1
    NORMAL_HALF_TIME = 2
    NORMAL_SECOND_HALF_PRE = 3
    NORMAL_SECOND_HALF = 4
    EXTRA_TIME_BREAK = 5
    EXTRA_FIRST_HALF_PRE = 6
    EXTRA_FIRST_HALF = 7
    EXTRA_HALF_TIME = 8
    EXTRA_SECOND_HALF_PRE = 9
    EXTRA_SECOND_HALF = 10
    PENALTY_SHOOTOUT_BREAK = 11
    PENALTY_SHOOTOUT = 12
    POST_GAME = 13


class ControllerCommand(IntEnum):
    """Numbered as on the wire."""

    HALT = 0
    STOP = 1
    NORMAL_START = 2
    FORCE_START = 3
    PREPARE_KICKOFF_YELLOW = 4
    PREPARE_KICKOFF_BLUE = 5
    PREPARE_PENALTY_YELLOW = 6
    PREPARE_PENALTY_BLUE = 7
    DIRECT_FREE_YELLOW = 8
    DIRECT_FREE_BLUE = 9
    INDIRECT_FREE_YELLOW = 10
    INDIRECT_FREE_BLUE = 11
    TIMEOUT_YELLOW = 12
    TIMEOUT_BLUE = 13
    GOAL_YELLOW = 14
    GOAL_BLUE = 15
    BALL_PLACEMENT_YELLOW = 16
    BALL_PLACEMENT_BLUE = 17

    @property
    def is_goal(self) -> bool:
        return self in (ControllerCommand.GOAL_YELLOW, ControllerCommand.GOAL_BLUE)

    @property
    def team(self) -> Team | None:
        if self < ControllerCommand.PREPARE_KICKOFF_YELLOW:
            return None
        return Team.BLUE if self % 2 else Team.YELLOW


class TeamInfo(NamedTuple):
    name: str = ""
    score: int = 0
    goalkeeper: int = 0
    foul_counter: int = 0
    yellow_cards: int = 0
    red_cards: int = 0
    max_allowed_bots: int | None = None
    yellow_card_times: tuple[float, ...] = ()
    timeouts: int = 0
    timeout_time: float = 0.0


class GameEvent(NamedTuple):
    """A foul, a ball out, a goal or another reason that the controller gives."""

    name: str  # as on the wire, such as "BOT_CRASH_UNIQUE"
    team: Team | None = None  # who caused it
    robot: int | None = None
    id: str = ""

    def __str__(self) -> str:
        who = f"{self.team}{'' if self.robot is None else self.robot}: " if self.team else ""
        return who + self.name.lower().replace("_", " ")


class ControllerMessage(NamedTuple):
    """Fields are named as on the wire. An optional field that is absent is None or ""."""

    stage: Stage
    command: ControllerCommand
    command_counter: int
    packet_timestamp: float = 0.0  # Unix seconds
    command_timestamp: float = 0.0
    blue: TeamInfo = TeamInfo()
    yellow: TeamInfo = TeamInfo()
    stage_time_left: float | None = None  # may be negative
    designated_position: Vec | None = None  # in vision's axes
    blue_team_on_positive_half: bool | None = None
    next_command: ControllerCommand | None = None
    current_action_time_remaining: float | None = None  # may be negative
    source_identifier: str = ""
    status_message: str = ""
    game_events: tuple[GameEvent, ...] = ()  # since play last started, oldest first
    sender: tuple[str, int] = ("", 0)  # the host and port that it came from
