"""The league's Referee packets, to and from plain data in metres and seconds."""

from google.protobuf.message import DecodeError

from coach.model.geometry import Vec
from coach.referee.controller import ControllerCommand, ControllerMessage, Stage, TeamInfo
from drivers.generated import referee_pb2 as wire
from drivers.vision.geometry import MM, REACH

MICROSECONDS = 1e6
LONGEST_TEXT = 200


def decode(datagram: bytes) -> ControllerMessage | None:
    """None for a damaged packet, or one whose stage or command we do not know."""
    try:
        packet = wire.Referee.FromString(datagram)
    except (DecodeError, UnicodeDecodeError):
        return None
    if not packet.IsInitialized():
        return None
    has, spot = packet.HasField, packet.designated_position
    has_spot = has("designated_position") and abs(spot.x) < REACH and abs(spot.y) < REACH
    return ControllerMessage(
        stage=Stage(packet.stage),
        command=ControllerCommand(packet.command),
        command_counter=packet.command_counter,
        packet_timestamp=packet.packet_timestamp / MICROSECONDS,
        command_timestamp=packet.command_timestamp / MICROSECONDS,
        blue=_read_team(packet.blue),
        yellow=_read_team(packet.yellow),
        stage_time_left=packet.stage_time_left / MICROSECONDS if has("stage_time_left") else None,
        designated_position=Vec(spot.x / MM, spot.y / MM) if has_spot else None,
        blue_team_on_positive_half=(
            packet.blue_team_on_positive_half if has("blue_team_on_positive_half") else None
        ),
        next_command=ControllerCommand(packet.next_command) if has("next_command") else None,
        current_action_time_remaining=(
            packet.current_action_time_remaining / MICROSECONDS
            if has("current_action_time_remaining")
            else None
        ),
        source_identifier=_text(packet.source_identifier),
        status_message=_text(packet.status_message),
    )


def _read_team(team: wire.TeamInfo) -> TeamInfo:
    return TeamInfo(
        name=_text(team.name),
        score=team.score,
        goalkeeper=team.goalkeeper,
        foul_counter=team.foul_counter,
        yellow_cards=team.yellow_cards,
        red_cards=team.red_cards,
        max_allowed_bots=team.max_allowed_bots if team.HasField("max_allowed_bots") else None,
    )


def _text(value: str | bytes) -> str:
    """protobuf hands over bytes in place of a string that is not UTF-8."""
    text = value.decode(errors="replace") if isinstance(value, bytes) else value
    return text[:LONGEST_TEXT]


def encode(message: ControllerMessage) -> bytes:
    spot, coming = message.designated_position, message.next_command
    return wire.Referee(
        packet_timestamp=_microseconds(message.packet_timestamp),
        stage=message.stage.name,
        stage_time_left=_microseconds(message.stage_time_left),
        command=message.command.name,
        command_counter=message.command_counter,
        command_timestamp=_microseconds(message.command_timestamp),
        yellow=wire.TeamInfo(**message.yellow._asdict(), timeouts=0, timeout_time=0),
        blue=wire.TeamInfo(**message.blue._asdict(), timeouts=0, timeout_time=0),
        designated_position=wire.Point(x=spot.x * MM, y=spot.y * MM) if spot else None,
        blue_team_on_positive_half=message.blue_team_on_positive_half,
        next_command=None if coming is None else coming.name,
        current_action_time_remaining=_microseconds(message.current_action_time_remaining),
        source_identifier=message.source_identifier,
        status_message=message.status_message,
    ).SerializeToString()


def _microseconds(seconds: float | None) -> int | None:
    return None if seconds is None else round(min(seconds, 1e12) * MICROSECONDS)
