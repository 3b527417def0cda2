from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Team(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    UNKNOWN: _ClassVar[Team]
    YELLOW: _ClassVar[Team]
    BLUE: _ClassVar[Team]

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
UNKNOWN: Team
YELLOW: Team
BLUE: Team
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
    __slots__ = ("packet_timestamp", "stage", "stage_time_left", "command", "command_counter", "command_timestamp", "yellow", "blue", "designated_position", "blue_team_on_positive_half", "next_command", "current_action_time_remaining", "game_events", "source_identifier", "status_message")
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
    GAME_EVENTS_FIELD_NUMBER: _ClassVar[int]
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
    game_events: _containers.RepeatedCompositeFieldContainer[GameEvent]
    source_identifier: str
    status_message: str
    def __init__(self, packet_timestamp: _Optional[int] = ..., stage: _Optional[_Union[Stage, str]] = ..., stage_time_left: _Optional[int] = ..., command: _Optional[_Union[Command, str]] = ..., command_counter: _Optional[int] = ..., command_timestamp: _Optional[int] = ..., yellow: _Optional[_Union[TeamInfo, _Mapping]] = ..., blue: _Optional[_Union[TeamInfo, _Mapping]] = ..., designated_position: _Optional[_Union[Point, _Mapping]] = ..., blue_team_on_positive_half: _Optional[bool] = ..., next_command: _Optional[_Union[Command, str]] = ..., current_action_time_remaining: _Optional[int] = ..., game_events: _Optional[_Iterable[_Union[GameEvent, _Mapping]]] = ..., source_identifier: _Optional[str] = ..., status_message: _Optional[str] = ...) -> None: ...

class TeamInfo(_message.Message):
    __slots__ = ("name", "score", "red_cards", "yellow_card_times", "yellow_cards", "timeouts", "timeout_time", "goalkeeper", "foul_counter", "max_allowed_bots", "bot_substitution_intent")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    RED_CARDS_FIELD_NUMBER: _ClassVar[int]
    YELLOW_CARD_TIMES_FIELD_NUMBER: _ClassVar[int]
    YELLOW_CARDS_FIELD_NUMBER: _ClassVar[int]
    TIMEOUTS_FIELD_NUMBER: _ClassVar[int]
    TIMEOUT_TIME_FIELD_NUMBER: _ClassVar[int]
    GOALKEEPER_FIELD_NUMBER: _ClassVar[int]
    FOUL_COUNTER_FIELD_NUMBER: _ClassVar[int]
    MAX_ALLOWED_BOTS_FIELD_NUMBER: _ClassVar[int]
    BOT_SUBSTITUTION_INTENT_FIELD_NUMBER: _ClassVar[int]
    name: str
    score: int
    red_cards: int
    yellow_card_times: _containers.RepeatedScalarFieldContainer[int]
    yellow_cards: int
    timeouts: int
    timeout_time: int
    goalkeeper: int
    foul_counter: int
    max_allowed_bots: int
    bot_substitution_intent: bool
    def __init__(self, name: _Optional[str] = ..., score: _Optional[int] = ..., red_cards: _Optional[int] = ..., yellow_card_times: _Optional[_Iterable[int]] = ..., yellow_cards: _Optional[int] = ..., timeouts: _Optional[int] = ..., timeout_time: _Optional[int] = ..., goalkeeper: _Optional[int] = ..., foul_counter: _Optional[int] = ..., max_allowed_bots: _Optional[int] = ..., bot_substitution_intent: _Optional[bool] = ...) -> None: ...

class GameEvent(_message.Message):
    __slots__ = ("id", "no_progress_in_game", "placement_failed", "placement_succeeded", "ball_left_field_touch_line", "ball_left_field_goal_line", "goal", "aimless_kick", "keeper_held_ball", "attacker_double_touched_ball", "attacker_touched_ball_in_defense_area", "bot_dribbled_ball_too_far", "bot_kicked_ball_too_fast", "attacker_too_close_to_defense_area", "bot_interfered_placement", "bot_crash_drawn", "bot_crash_unique", "bot_pushed_bot", "bot_held_ball_deliberately", "bot_tipped_over", "bot_too_fast_in_stop", "defender_too_close_to_kick_point", "defender_in_defense_area", "multiple_cards", "multiple_fouls", "unsporting_behavior_minor", "unsporting_behavior_major", "bot_substitution", "too_many_robots", "possible_goal", "boundary_crossing", "invalid_goal", "penalty_kick_failed", "challenge_flag", "emergency_stop", "challenge_flag_handled", "bot_dropped_parts", "excessive_bot_substitution")
    ID_FIELD_NUMBER: _ClassVar[int]
    NO_PROGRESS_IN_GAME_FIELD_NUMBER: _ClassVar[int]
    PLACEMENT_FAILED_FIELD_NUMBER: _ClassVar[int]
    PLACEMENT_SUCCEEDED_FIELD_NUMBER: _ClassVar[int]
    BALL_LEFT_FIELD_TOUCH_LINE_FIELD_NUMBER: _ClassVar[int]
    BALL_LEFT_FIELD_GOAL_LINE_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    AIMLESS_KICK_FIELD_NUMBER: _ClassVar[int]
    KEEPER_HELD_BALL_FIELD_NUMBER: _ClassVar[int]
    ATTACKER_DOUBLE_TOUCHED_BALL_FIELD_NUMBER: _ClassVar[int]
    ATTACKER_TOUCHED_BALL_IN_DEFENSE_AREA_FIELD_NUMBER: _ClassVar[int]
    BOT_DRIBBLED_BALL_TOO_FAR_FIELD_NUMBER: _ClassVar[int]
    BOT_KICKED_BALL_TOO_FAST_FIELD_NUMBER: _ClassVar[int]
    ATTACKER_TOO_CLOSE_TO_DEFENSE_AREA_FIELD_NUMBER: _ClassVar[int]
    BOT_INTERFERED_PLACEMENT_FIELD_NUMBER: _ClassVar[int]
    BOT_CRASH_DRAWN_FIELD_NUMBER: _ClassVar[int]
    BOT_CRASH_UNIQUE_FIELD_NUMBER: _ClassVar[int]
    BOT_PUSHED_BOT_FIELD_NUMBER: _ClassVar[int]
    BOT_HELD_BALL_DELIBERATELY_FIELD_NUMBER: _ClassVar[int]
    BOT_TIPPED_OVER_FIELD_NUMBER: _ClassVar[int]
    BOT_TOO_FAST_IN_STOP_FIELD_NUMBER: _ClassVar[int]
    DEFENDER_TOO_CLOSE_TO_KICK_POINT_FIELD_NUMBER: _ClassVar[int]
    DEFENDER_IN_DEFENSE_AREA_FIELD_NUMBER: _ClassVar[int]
    MULTIPLE_CARDS_FIELD_NUMBER: _ClassVar[int]
    MULTIPLE_FOULS_FIELD_NUMBER: _ClassVar[int]
    UNSPORTING_BEHAVIOR_MINOR_FIELD_NUMBER: _ClassVar[int]
    UNSPORTING_BEHAVIOR_MAJOR_FIELD_NUMBER: _ClassVar[int]
    BOT_SUBSTITUTION_FIELD_NUMBER: _ClassVar[int]
    TOO_MANY_ROBOTS_FIELD_NUMBER: _ClassVar[int]
    POSSIBLE_GOAL_FIELD_NUMBER: _ClassVar[int]
    BOUNDARY_CROSSING_FIELD_NUMBER: _ClassVar[int]
    INVALID_GOAL_FIELD_NUMBER: _ClassVar[int]
    PENALTY_KICK_FAILED_FIELD_NUMBER: _ClassVar[int]
    CHALLENGE_FLAG_FIELD_NUMBER: _ClassVar[int]
    EMERGENCY_STOP_FIELD_NUMBER: _ClassVar[int]
    CHALLENGE_FLAG_HANDLED_FIELD_NUMBER: _ClassVar[int]
    BOT_DROPPED_PARTS_FIELD_NUMBER: _ClassVar[int]
    EXCESSIVE_BOT_SUBSTITUTION_FIELD_NUMBER: _ClassVar[int]
    id: str
    no_progress_in_game: ByNobody
    placement_failed: ByTeam
    placement_succeeded: ByTeam
    ball_left_field_touch_line: ByRobot
    ball_left_field_goal_line: ByRobot
    goal: ByTeam
    aimless_kick: ByRobot
    keeper_held_ball: ByTeam
    attacker_double_touched_ball: ByRobot
    attacker_touched_ball_in_defense_area: ByRobot
    bot_dribbled_ball_too_far: ByRobot
    bot_kicked_ball_too_fast: ByRobot
    attacker_too_close_to_defense_area: ByRobot
    bot_interfered_placement: ByRobot
    bot_crash_drawn: ByNobody
    bot_crash_unique: ByRobot
    bot_pushed_bot: ByRobot
    bot_held_ball_deliberately: ByRobot
    bot_tipped_over: ByRobot
    bot_too_fast_in_stop: ByRobot
    defender_too_close_to_kick_point: ByRobot
    defender_in_defense_area: ByRobot
    multiple_cards: ByTeam
    multiple_fouls: ByTeam
    unsporting_behavior_minor: ByTeam
    unsporting_behavior_major: ByTeam
    bot_substitution: ByTeam
    too_many_robots: ByTeam
    possible_goal: ByTeam
    boundary_crossing: ByTeam
    invalid_goal: ByTeam
    penalty_kick_failed: ByTeam
    challenge_flag: ByTeam
    emergency_stop: ByTeam
    challenge_flag_handled: ByTeam
    bot_dropped_parts: ByRobot
    excessive_bot_substitution: ByTeam
    def __init__(self, id: _Optional[str] = ..., no_progress_in_game: _Optional[_Union[ByNobody, _Mapping]] = ..., placement_failed: _Optional[_Union[ByTeam, _Mapping]] = ..., placement_succeeded: _Optional[_Union[ByTeam, _Mapping]] = ..., ball_left_field_touch_line: _Optional[_Union[ByRobot, _Mapping]] = ..., ball_left_field_goal_line: _Optional[_Union[ByRobot, _Mapping]] = ..., goal: _Optional[_Union[ByTeam, _Mapping]] = ..., aimless_kick: _Optional[_Union[ByRobot, _Mapping]] = ..., keeper_held_ball: _Optional[_Union[ByTeam, _Mapping]] = ..., attacker_double_touched_ball: _Optional[_Union[ByRobot, _Mapping]] = ..., attacker_touched_ball_in_defense_area: _Optional[_Union[ByRobot, _Mapping]] = ..., bot_dribbled_ball_too_far: _Optional[_Union[ByRobot, _Mapping]] = ..., bot_kicked_ball_too_fast: _Optional[_Union[ByRobot, _Mapping]] = ..., attacker_too_close_to_defense_area: _Optional[_Union[ByRobot, _Mapping]] = ..., bot_interfered_placement: _Optional[_Union[ByRobot, _Mapping]] = ..., bot_crash_drawn: _Optional[_Union[ByNobody, _Mapping]] = ..., bot_crash_unique: _Optional[_Union[ByRobot, _Mapping]] = ..., bot_pushed_bot: _Optional[_Union[ByRobot, _Mapping]] = ..., bot_held_ball_deliberately: _Optional[_Union[ByRobot, _Mapping]] = ..., bot_tipped_over: _Optional[_Union[ByRobot, _Mapping]] = ..., bot_too_fast_in_stop: _Optional[_Union[ByRobot, _Mapping]] = ..., defender_too_close_to_kick_point: _Optional[_Union[ByRobot, _Mapping]] = ..., defender_in_defense_area: _Optional[_Union[ByRobot, _Mapping]] = ..., multiple_cards: _Optional[_Union[ByTeam, _Mapping]] = ..., multiple_fouls: _Optional[_Union[ByTeam, _Mapping]] = ..., unsporting_behavior_minor: _Optional[_Union[ByTeam, _Mapping]] = ..., unsporting_behavior_major: _Optional[_Union[ByTeam, _Mapping]] = ..., bot_substitution: _Optional[_Union[ByTeam, _Mapping]] = ..., too_many_robots: _Optional[_Union[ByTeam, _Mapping]] = ..., possible_goal: _Optional[_Union[ByTeam, _Mapping]] = ..., boundary_crossing: _Optional[_Union[ByTeam, _Mapping]] = ..., invalid_goal: _Optional[_Union[ByTeam, _Mapping]] = ..., penalty_kick_failed: _Optional[_Union[ByTeam, _Mapping]] = ..., challenge_flag: _Optional[_Union[ByTeam, _Mapping]] = ..., emergency_stop: _Optional[_Union[ByTeam, _Mapping]] = ..., challenge_flag_handled: _Optional[_Union[ByTeam, _Mapping]] = ..., bot_dropped_parts: _Optional[_Union[ByRobot, _Mapping]] = ..., excessive_bot_substitution: _Optional[_Union[ByTeam, _Mapping]] = ...) -> None: ...

class ByNobody(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ByTeam(_message.Message):
    __slots__ = ("by_team",)
    BY_TEAM_FIELD_NUMBER: _ClassVar[int]
    by_team: Team
    def __init__(self, by_team: _Optional[_Union[Team, str]] = ...) -> None: ...

class ByRobot(_message.Message):
    __slots__ = ("by_team", "by_bot")
    BY_TEAM_FIELD_NUMBER: _ClassVar[int]
    BY_BOT_FIELD_NUMBER: _ClassVar[int]
    by_team: Team
    by_bot: int
    def __init__(self, by_team: _Optional[_Union[Team, str]] = ..., by_bot: _Optional[int] = ...) -> None: ...

class Point(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: float
    y: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...
