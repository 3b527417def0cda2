"""The league's Referee packets, to and from plain data in metres and seconds."""

from typing import Any

from google.protobuf.message import DecodeError

from coach.model.geometry import Vec
from coach.referee.controller import (
    ControllerCommand,
    ControllerMessage,
    GameEvent,
    Stage,
    TeamInfo,
)
from coach.teams import Team
from drivers.generated import referee_pb2 as wire
from drivers.vision.geometry import MM, REACH

MICROSECONDS = 1e6
LONGEST_TEXT = 200
MOST_EVENTS = 32  # of a packet's, the newest are kept
MOST_CARDS = 11
TEAMS: dict[int, Team] = {wire.BLUE: Team.BLUE, wire.YELLOW: Team.YELLOW}
TIMES = "packet_timestamp", "command_timestamp", "stage_time_left", "current_action_time_remaining"


def decode(datagram: bytes) -> ControllerMessage | None:
    """None for a damaged packet, or one whose stage or command we do not know."""
    try:
        packet = wire.Referee.FromString(datagram)
    except (DecodeError, UnicodeDecodeError):
        return None
    if not packet.IsInitialized():
        return None
    given = {field.name: value for field, value in packet.ListFields()}
    spot, coming = given.get("designated_position"), given.get("next_command")
    has_spot = spot is not None and abs(spot.x) < REACH and abs(spot.y) < REACH
    return ControllerMessage(
        stage=Stage(packet.stage),
        command=ControllerCommand(packet.command),
        command_counter=packet.command_counter,
        blue=_read_team(packet.blue),
        yellow=_read_team(packet.yellow),
        designated_position=Vec(spot.x / MM, spot.y / MM) if spot and has_spot else None,
        blue_team_on_positive_half=given.get("blue_team_on_positive_half"),
        next_command=None if coming is None else ControllerCommand(coming),
        source_identifier=text(packet.source_identifier),
        status_message=text(packet.status_message),
        game_events=tuple(filter(None, map(_read_event, packet.game_events[-MOST_EVENTS:]))),
        **{name: given[name] / MICROSECONDS for name in TIMES if name in given},
    )


def _read_team(team: wire.TeamInfo) -> TeamInfo:
    return TeamInfo(
        name=text(team.name),
        score=team.score,
        goalkeeper=team.goalkeeper,
        foul_counter=team.foul_counter,
        yellow_cards=team.yellow_cards,
        red_cards=team.red_cards,
        max_allowed_bots=team.max_allowed_bots if team.HasField("max_allowed_bots") else None,
        yellow_card_times=tuple(
            left / MICROSECONDS for left in team.yellow_card_times[:MOST_CARDS] if left
        ),
        timeouts=team.timeouts,
        timeout_time=team.timeout_time / MICROSECONDS,
    )


def _read_event(event: wire.GameEvent) -> GameEvent | None:
    """None for a type that we do not know."""
    if not (name := event.WhichOneof("event")):
        return None
    details = {field.name: value for field, value in getattr(event, name).ListFields()}
    team = TEAMS.get(details.get("by_team", wire.UNKNOWN))
    return GameEvent(name.upper(), team, details.get("by_bot"), text(event.id))


def text(value: str | bytes) -> str:
    """protobuf hands over bytes in place of a string that is not UTF-8."""
    text = value.decode(errors="replace") if isinstance(value, bytes) else value
    return text[:LONGEST_TEXT]


def encode(message: ControllerMessage) -> bytes:
    fields = message._asdict()
    del fields["sender"]
    fields["game_events"] = map(_write_event, message.game_events)
    for name in TIMES:
        fields[name] = (
            None if fields[name] is None else round(min(fields[name], 1e12) * MICROSECONDS)
        )
    for team in Team:
        fields[team] = _write_team(fields[team])
    if spot := message.designated_position:
        fields["designated_position"] = wire.Point(x=spot.x * MM, y=spot.y * MM)
    return wire.Referee(**fields).SerializeToString()


def _write_team(team: TeamInfo) -> wire.TeamInfo:
    fields = team._asdict()
    fields["yellow_card_times"] = [round(left * MICROSECONDS) for left in team.yellow_card_times]
    fields["timeout_time"] = round(team.timeout_time * MICROSECONDS)
    return wire.TeamInfo(**fields)


def _write_event(event: GameEvent) -> wire.GameEvent:
    details = {"by_team": event.team and event.team.name, "by_bot": event.robot}
    given: Any = {key: value for key, value in details.items() if value is not None}
    return wire.GameEvent(id=event.id, **{event.name.lower(): given})
