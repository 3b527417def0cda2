"""A team's TCP connection to the game controller, kept on a thread of its own."""

import socket
from collections.abc import Callable
from io import BytesIO
from threading import Event, Thread
from time import monotonic
from typing import Any, NamedTuple, cast

from google.protobuf.message import DecodeError
from google.protobuf.proto import parse_length_prefixed, serialize_length_prefixed

from coach.referee.controller.requests import Requests
from coach.teams import Team
from drivers.game_controller.codec import text
from drivers.generated import team_pb2 as wire
from drivers.udp import Address

TIMEOUT = 2.0  # seconds for the controller to answer
REPEAT = 1.0  # between attempts to connect, pings, and requests that had no effect

Signer = Callable[[bytes], bytes]


class Login(NamedTuple):
    address: Address
    name: str


class RejectedError(Exception):
    """The controller has said no, and why."""


class TeamClient:
    """Connects, registers and sends what `want` was last given. No method waits for the network."""

    def __init__(self, team: Team, sign: Signer | None = None) -> None:
        self.registered = False
        self.fault = ""  # why there is no connection, or why the last request was refused
        self._team, self._sign = team, sign
        self._login: Login | None = None
        self._wanted = Requests()
        self._news, self._closed = Event(), Event()
        Thread(target=self._run, name=f"{team} team client", daemon=True).start()

    def want(self, login: Login | None, requests: Requests) -> None:
        """Without a `login`, hang up."""
        if (login, requests) != (self._login, self._wanted):
            self._login, self._wanted = login, requests
            self._news.set()

    def close(self) -> None:
        self._closed.set()
        self.want(None, Requests())

    def _run(self) -> None:
        while not self._closed.is_set():
            self._news.clear()
            if not (login := self._login):
                self.fault = ""
                self._news.wait(REPEAT)
                continue
            try:
                with (
                    socket.create_connection(login.address, TIMEOUT) as connection,
                    connection.makefile("rb") as replies,
                ):
                    self._serve(_Session(connection, cast(BytesIO, replies), self._sign), login)
            except RejectedError as error:
                self.fault = f"registration refused: {error}"
            # A length that no message has makes protobuf ask for too much memory.
            except (OSError, DecodeError, ValueError, MemoryError, OverflowError) as error:
                host, port = login.address
                self.fault = f"no connection to {host}:{port}: {error}"
            self.registered = False
            self._closed.wait(REPEAT)

    def _serve(self, session: "_Session", login: Login) -> None:
        session.read_reply()
        session.ask(wire.Registration(team_name=login.name, team=self._team.name))
        self.registered, self.fault = True, ""
        sent, repeated = Requests(), monotonic()  # as the controller takes a new connection
        while self._login == login:
            self._news.clear()
            wanted, due = self._wanted, monotonic() - repeated >= REPEAT
            repeated = monotonic() if due else repeated
            for request in _changes(sent, wanted, due):
                try:
                    session.ask(wire.Request(**request))
                    self.fault = ""
                except RejectedError as error:
                    self.fault = f"request refused: {error}"
            sent = wanted
            self._news.wait(REPEAT)


def _changes(sent: Requests, wanted: Requests, repeat: bool) -> list[dict[str, Any]]:
    changes: list[dict[str, Any]] = [{"ping": True}] if repeat else []
    if wanted.keeper is not None and (repeat or wanted.keeper != sent.keeper):
        changes.append({"desired_keeper": wanted.keeper})
    # Once for each robot, since every substitution halts the match and a team has only five.
    if set(wanted.leaving) - set(sent.leaving) or (sent.leaving and not wanted.leaving):
        changes.append({"substitute_bot": bool(wanted.leaving)})
    if wanted.play_on != sent.play_on:
        changes.append({"advantage_choice": wire.CONTINUE if wanted.play_on else wire.STOP})
    return changes


class _Session:
    """One connection, on which each message gets a reply with the token for the next."""

    def __init__(self, connection: socket.socket, replies: BytesIO, sign: Signer | None) -> None:
        self._connection, self._sign, self._token = connection, sign, ""
        self._replies = replies

    def ask(self, message: wire.Registration | wire.Request) -> None:
        if self._sign and self._token:
            message.signature.CopyFrom(wire.Signature(token=self._token, pkcs1v15=b""))
            message.signature.pkcs1v15 = self._sign(message.SerializeToString())
        framed = BytesIO()
        serialize_length_prefixed(message, framed)
        self._connection.sendall(framed.getvalue())
        self.read_reply()

    def read_reply(self) -> None:
        answer = parse_length_prefixed(wire.Answer, self._replies)
        if answer is None:
            raise ConnectionError("the controller hung up")
        self._token = text(answer.reply.next_token)
        if answer.reply.status_code == wire.REJECTED:
            raise RejectedError(text(answer.reply.reason))
