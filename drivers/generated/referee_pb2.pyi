from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Stage(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    NORMAL_FIRST_HALF_PRE: _ClassVar[Stage]
    NORMAL_FIRST_HALF: _ClassVar[Stage]
    NORMAL_HALF_TIME: _ClassVar[Stage]
    NORMAL_SECOND_HALF_PRE: _ClassVar[Stage]
    NORMAL_SECOND_HALF: _ClassVar[Stage]
    EXTRA_TIME_BREAK: _ClassVar[Stage]
    EXTRA_FIRST_HALF_PRE: _ClassVar[Stage]
    EXTRA_FIRST_HALF: _ClassVar[Stage]
    EXTRA_HALF_TIME: _ClassVar[Stage]
    EXTRA_SECOND_HALF_PRE: _ClassVar[Stage]
    EXTRA_SECOND_HALF: _ClassVar[Stage]
    PENALTY_SHOOTOUT_BREAK: _ClassVar[Stage]
    PENALTY_SHOOTOUT: _ClassVar[Stage]
    POST_GAME: _ClassVar[Stage]

class Command(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    HALT: _ClassVar[Command]
    STOP: _ClassVar[Command]
    NORMAL_START: _ClassVar[Command]
    FORCE_START: _ClassVar[Command]
    PREPARE_KICKOFF_YELLOW: _ClassVar[Command]
    PREPARE_KICKOFF_BLUE: _ClassVar[Command]
    PREPARE_PENALTY_YELLOW: _ClassVar[Command]
    PREPARE_PENALTY_BLUE: _ClassVar[Command]
    DIRECT_FREE_YELLOW: _ClassVar[Command]
    DIRECT_FREE_BLUE: _ClassVar[Command]
    INDIRECT_FREE_YELLOW: _ClassVar[Command]
    INDIRECT_FREE_BLUE: _ClassVar[Command]
    TIMEOUT_YELLOW: _ClassVar[Command]
    TIMEOUT_BLUE: _ClassVar[Command]
    GOAL_YELLOW: _ClassVar[Command]
    GOAL_BLUE: _ClassVar[Command]
    BALL_PLACEMENT_YELLOW: _ClassVar[Command]
    BALL_PLACEMENT_BLUE: _ClassVar[Command]
NORMAL_FIRST_HALF_PRE: Stage
NORMAL_FIRST_HALF: Stage
NORMAL_HALF_TIME: Stage
NORMAL_SECOND_HALF_PRE: Stage
NORMAL_SECOND_HALF: Stage
EXTRA_TIME_BREAK: Stage
EXTRA_FIRST_HALF_PRE: Stage
EXTRA_FIRST_HALF: Stage
EXTRA_HALF_TIME: Stage
EXTRA_SECOND_HALF_PRE: Stage
EXTRA_SECOND_HALF: Stage
PENALTY_SHOOTOUT_BREAK: Stage
PENALTY_SHOOTOUT: Stage
POST_GAME: Stage
HALT: Command
STOP: Command
NORMAL_START: Command
FORCE_START: Command
PREPARE_KICKOFF_YELLOW: Command
PREPARE_KICKOFF_BLUE: Command
PREPARE_PENALTY_YELLOW: Command
PREPARE_PENALTY_BLUE: Command
DIRECT_FREE_YELLOW: Command
DIRECT_FREE_BLUE: Command
INDIRECT_FREE_YELLOW: Command
INDIRECT_FREE_BLUE: Command
TIMEOUT_YELLOW: Command
TIMEOUT_BLUE: Command
GOAL_YELLOW: Command
GOAL_BLUE: Command
BALL_PLACEMENT_YELLOW: Command
BALL_PLACEMENT_BLUE: Command

class Referee(_message.Message):
    __slots__ = ("packet_timestamp", "stage", "stage_time_left", "command", "command_counter", "command_timestamp", "yellow", "blue", "designated_position", "blue_team_on_positive_half", "next_command", "current_action_time_remaining", "source_identifier", "status_message")
    PACKET_TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    STAGE_TIME_LEFT_FIELD_NUMBER: _ClassVar[int]
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    COMMAND_COUNTER_FIELD_NUMBER: _ClassVar[int]
    COMMAND_TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    YELLOW_FIELD_NUMBER: _ClassVar[int]
    BLUE_FIELD_NUMBER: _ClassVar[int]
    DESIGNATED_POSITION_FIELD_NUMBER: _ClassVar[int]
    BLUE_TEAM_ON_POSITIVE_HALF_FIELD_NUMBER: _ClassVar[int]
    NEXT_COMMAND_FIELD_NUMBER: _ClassVar[int]
    CURRENT_ACTION_TIME_REMAINING_FIELD_NUMBER: _ClassVar[int]
    SOURCE_IDENTIFIER_FIELD_NUMBER: _ClassVar[int]
    STATUS_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    packet_timestamp: int
    stage: Stage
    stage_time_left: int
    command: Command
    command_counter: int
    command_timestamp: int
    yellow: TeamInfo
    blue: TeamInfo
    designated_position: Point
    blue_team_on_positive_half: bool
    next_command: Command
    current_action_time_remaining: int
    source_identifier: str
    status_message: str
    def __init__(self, packet_timestamp: _Optional[int] = ..., stage: _Optional[_Union[Stage, str]] = ..., stage_time_left: _Optional[int] = ..., command: _Optional[_Union[Command, str]] = ..., command_counter: _Optional[int] = ..., command_timestamp: _Optional[int] = ..., yellow: _Optional[_Union[TeamInfo, _Mapping]] = ..., blue: _Optional[_Union[TeamInfo, _Mapping]] = ..., designated_position: _Optional[_Union[Point, _Mapping]] = ..., blue_team_on_positive_half: _Optional[bool] = ..., next_command: _Optional[_Union[Command, str]] = ..., current_action_time_remaining: _Optional[int] = ..., source_identifier: _Optional[str] = ..., status_message: _Optional[str] = ...) -> None: ...

class TeamInfo(_message.Message):
    __slots__ = ("name", "score", "red_cards", "yellow_cards", "timeouts", "timeout_time", "goalkeeper", "foul_counter", "max_allowed_bots")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    RED_CARDS_FIELD_NUMBER: _ClassVar[int]
    YELLOW_CARDS_FIELD_NUMBER: _ClassVar[int]
    TIMEOUTS_FIELD_NUMBER: _ClassVar[int]
    TIMEOUT_TIME_FIELD_NUMBER: _ClassVar[int]
    GOALKEEPER_FIELD_NUMBER: _ClassVar[int]
    FOUL_COUNTER_FIELD_NUMBER: _ClassVar[int]
    MAX_ALLOWED_BOTS_FIELD_NUMBER: _ClassVar[int]
    name: str
    score: int
    red_cards: int
    yellow_cards: int
    timeouts: int
    timeout_time: int
    goalkeeper: int
    foul_counter: int
    max_allowed_bots: int
    def __init__(self, name: _Optional[str] = ..., score: _Optional[int] = ..., red_cards: _Optional[int] = ..., yellow_cards: _Optional[int] = ..., timeouts: _Optional[int] = ..., timeout_time: _Optional[int] = ..., goalkeeper: _Optional[int] = ..., foul_counter: _Optional[int] = ..., max_allowed_bots: _Optional[int] = ...) -> None: ...

class Point(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: float
    y: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...
