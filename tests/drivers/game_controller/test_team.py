"""A match under a stand-in controller, which speaks through real sockets."""

import socket
from contextlib import ExitStack, closing

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from coach.errors import InputError
from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement, Robot
from coach.referee.controller import ControllerCommand, ControllerMessage, Follower, Stage, TeamInfo
from coach.referee.events import Call, Event
from coach.referee.state import Phase
from coach.teams import Team
from drivers.game_controller import team_client
from drivers.game_controller.codec import encode
from drivers.game_controller.connection import ControllerConnection
from drivers.generated import team_pb2 as wire
from drivers.match.match import Match
from drivers.settings_file import load_settings
from tests.drivers.game_controller.stand_in import TeamPort
from tests.drivers.wire import eventually

BLUE = Team.BLUE
REGISTERED = ("Owls", "BLUE")


class Hall:
    def __init__(self, stack, public_key=None, name="Blue", **keys):
        self.port = stack.enter_context(closing(TeamPort(public_key)))
        self.sender = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        changes = {"ids": [0, 1, 2], "blue": {"name": name}}
        changes["game_controller"] = {"team_port": self.port.port, **keys}
        settings = load_settings("division-b").overridden(changes)
        follower = Follower(settings)
        self.link = ControllerConnection(follower, settings, [BLUE], "127.0.0.1:0")
        stack.callback(self.link.close)
        players = {"team": "blue", "blue": "idle", "seed": 1}
        self.match = Match(config=settings, referee=follower, peripherals=[self.link], **players)
        teams = {"blue": TeamInfo("Owls"), "yellow": TeamInfo("Larks")}
        self.message = ControllerMessage(
            Stage.NORMAL_FIRST_HALF, ControllerCommand.HALT, 0, **teams
        )
        self.until(lambda: self.match.game.names.blue)

    def command(self, name, **fields):
        counter = self.message.command_counter + 1
        fields |= {"command": ControllerCommand[name], "command_counter": counter}
        self.message = self.message._replace(**fields)
        self.until(lambda: not self.match.game.halted)

    def until(self, condition):
        def tick():
            message = self.message._replace(packet_timestamp=self.match.simulator.time)
            self.sender.sendto(encode(message), ("127.0.0.1", self.link.receiver.port))
            self.match.advance()
            return condition()

        eventually(tick)

    def hears(self, *requests):
        self.until(lambda: tuple(self.port.heard[-len(requests) :]) == requests)

    def shows(self, words):
        self.until(lambda: any(words in notice for notice in self.match.snapshot().notices))


@pytest.fixture
def stack(monkeypatch):
    monkeypatch.setattr(team_client, "REPEAT", 0.05)
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def hall(stack):
    hall = Hall(stack)
    hall.hears(REGISTERED)
    return hall


@pytest.fixture(scope="module")
def key():
    return rsa.generate_private_key(65537, 2048)


@pytest.fixture
def key_file(key, tmp_path):
    form = serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL
    path = tmp_path / "Owls.key.pem"
    path.write_bytes(key.private_bytes(*form, serialization.NoEncryption()).replace(b"\n", b"\r\n"))
    return str(path)


def test_requests_are_written_as_the_league_reads_them():
    assert wire.Request(desired_keeper=0).SerializeToString() == b"\x10\x00"
    assert wire.Request(advantage_choice=wire.CONTINUE).SerializeToString() == b"\x18\x01"
    assert wire.Request(substitute_bot=True).SerializeToString() == b"\x20\x01"
    assert wire.Registration(team_name="A", team="BLUE").SerializeToString() == b"\n\x01A\x18\x02"


def test_a_chosen_keeper_is_asked_for_at_a_stop_and_signed(stack, key, key_file):
    hall = Hall(stack, key.public_key(), key_file=key_file)
    hall.command("FORCE_START")
    hall.match.call(Event(Call.KEEPER, BLUE, robot=2))
    hall.shows("we need blue2; asking at the next stop")
    assert hall.port.heard == [REGISTERED]
    hall.command("STOP")
    hall.hears(("desired_keeper", 2))
    hall.command("STOP", blue=TeamInfo("Owls", goalkeeper=2))
    hall.until(lambda: not hall.match.snapshot().notices)


def test_a_missing_signature_is_named(stack, key):
    Hall(stack, key.public_key()).shows("registration refused: Missing signature")


@pytest.mark.parametrize("content", [None, b"", b"-----BEGIN PUBLIC KEY-----"])
def test_a_bad_key_file_is_refused_at_the_start(stack, tmp_path, content):
    if content is not None:
        (tmp_path / "key.pem").write_bytes(content)
    with pytest.raises(InputError, match=r"key\.pem"):
        Hall(stack, key_file=str(tmp_path / "key.pem"))


def test_a_keeper_that_is_not_on_the_field_is_put_right(hall):
    hall.port.refusal = "not now"
    hall.command("STOP", blue=TeamInfo("Owls", goalkeeper=9))
    hall.shows("request refused: not now")
    hall.port.refusal = ""
    hall.hears(("desired_keeper", 0))


def test_without_a_connection_a_wrong_keeper_is_shown(stack):
    hall = Hall(stack, team_port=0)
    hall.command("STOP", blue=TeamInfo("Owls", goalkeeper=9))
    hall.shows("WRONG KEEPER: the controller has blue9, we need blue0; tell the")
    assert hall.port.heard == []


def test_a_substitution_is_asked_for_once_and_withdrawn_when_the_robot_is_gone(hall):
    hall.match.call(Event(Call.SUBSTITUTE, BLUE, robot=1))
    hall.hears(("substitute_bot", True))
    hall.match.simulator.remove(BLUE, 1)
    hall.hears(REGISTERED, ("substitute_bot", True), ("substitute_bot", False))


def test_we_play_on_against_a_robot_too_many_only_while_we_attack(hall):
    hall.match.place(Placement(Ball(Vec(2, 2)), (Robot(BLUE, 1, Vec(1.8, 2)),)))
    hall.command("FORCE_START", yellow=TeamInfo("Larks", yellow_card_times=(100.0,)))
    hall.hears(("advantage_choice", wire.CONTINUE))
    hall.match.place(Placement(Ball(Vec(-2, 2))))
    hall.hears(("advantage_choice", wire.STOP))


@pytest.mark.parametrize("greeting", [b"\x05junk!", b"\xff" * 8 + b"\x7f", b"\xff" * 12])
def test_play_goes_on_while_the_connection_is_bad_and_it_comes_back(hall, greeting):
    hall.command("FORCE_START")
    hall.match.call(Event(Call.SUBSTITUTE, BLUE, robot=1))
    hall.hears(("substitute_bot", True))
    hall.port.greeting = greeting
    hall.port.hang_up()
    hall.until(lambda: hall.port.connections)
    hall.shows("no connection to 127.0.0.1")
    assert hall.match.game.phase is Phase.PLAY
    hall.port.greeting = None
    hall.hears(("substitute_bot", True), REGISTERED, ("substitute_bot", True))


@pytest.mark.parametrize(
    ("name", "words"), [("Larks", "has Larks as yellow"), ("Rooks", "'Owls' as blue, not 'Rooks'")]
)
def test_we_never_speak_for_another_team(stack, name, words):
    hall = Hall(stack, name=name)
    hall.shows(words)
    assert hall.port.connections == []
