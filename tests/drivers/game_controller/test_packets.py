from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.model.geometry import Vec
from coach.referee.controller import (
    ControllerCommand,
    ControllerMessage,
    Follower,
    GameEvent,
    Stage,
    TeamInfo,
)
from coach.referee.state import GameState, Phase
from coach.teams import PerTeam, Side, Team
from drivers.game_controller.announcer import Announcer, RefereePublisher
from drivers.game_controller.codec import decode, encode
from drivers.game_controller.receiver import ControllerReceiver
from tests.drivers.wire import eventually, send

FULL = ControllerMessage(
    Stage.NORMAL_SECOND_HALF,
    ControllerCommand.BALL_PLACEMENT_BLUE,
    command_counter=41,
    packet_timestamp=1.7e9,
    command_timestamp=1.6e9,
    blue=TeamInfo("Blåbær", 2, 3, 4, 1, 0, 5, (1.5, 119.25), 3, 200.5),
    stage_time_left=-1.5,
    designated_position=Vec(-3.25, 1.75),
    blue_team_on_positive_half=False,
    next_command=ControllerCommand.HALT,
    current_action_time_remaining=-0.25,
    source_identifier="field A",
    status_message="ball left the field",
    game_events=(GameEvent("AIMLESS_KICK", Team.BLUE, 0, "x"), GameEvent("BOT_CRASH_DRAWN")),
)


@given(st.sampled_from(Stage), st.sampled_from(ControllerCommand))
def test_messages_survive_the_wire(stage, command):
    for message in (FULL._replace(stage=stage), ControllerMessage(stage, command, 0)):
        assert decode(encode(message)) == message


def test_a_packet_written_by_hand():
    team = bytes.fromhex("0a01 41 1002 1800 2800 3000 3800 4005")
    packet = bytes.fromhex("0801 1001 1803 2009 2807 3001 3a0f") + team + b"\x42\x0f" + team
    message = decode(packet + bytes.fromhex("4a0a 0d000048c5 15e192da44 5001"))
    assert (message.command, message.command_counter) == (ControllerCommand.DIRECT_FREE_BLUE, 7)
    assert (message.stage_time_left, message.blue) == (-2e-6, TeamInfo("A", 2, 5))
    assert message.designated_position == pytest.approx((-3.2, 1.74859))
    assert message.blue_team_on_positive_half
    assert decode(packet.replace(b"\x20\x09", b"\x20\x63")) is None  # an unknown command
    assert decode(packet[:12]) is None


@given(st.integers(0, 200), st.integers(0, 255))
def test_damage_gives_nothing_or_a_usable_message(place, value):
    packet = bytearray(encode(FULL))
    packet[place % len(packet)] = value
    message = decode(bytes(packet))
    assert message is None or decode(encode(message)).command is message.command


def test_changes_are_announced_at_once_and_the_rest_at_intervals(settings):
    announcer, playing = Announcer(settings, 0.1), GameState(Phase.PLAY)
    calls = [(playing, 0.0), (playing, 0.05), (GameState(), 0.06), (GameState(), 0.2)]
    assert [bool(announcer.packet(*call)) for call in calls] == [True, False, True, True]


def test_one_referee_leads_another_laptop(settings):
    follower = Follower(settings)
    state = GameState(score=PerTeam(2, 1), blue_side=Side.RIGHT, time_left=300)
    phases = [Phase.HALT, Phase.PREPARE_KICKOFF, Phase.KICKOFF, Phase.PLAY, Phase.STOP]
    with closing(ControllerReceiver("127.0.0.1:0")) as receiver:
        send(receiver.port, b"", b"\xff junk")
        assert receiver.receive() == []
        with closing(RefereePublisher(f"127.0.0.1:{receiver.port}", settings)) as publisher:
            for phase in phases:
                publisher.publish(state._replace(phase=phase, taker=Team.YELLOW))
                follower.receive(*eventually(receiver.receive), 0.0)
                assert follower.state.phase is phase
    assert (follower.state.score, follower.state.blue_side) == ((2, 1), Side.RIGHT)
