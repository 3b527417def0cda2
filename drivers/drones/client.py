"""Playing a bot on any server that speaks the course's protocol."""

import socket
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from random import Random

from coach.drones.bot import Bot
from coach.drones.grid import Action, xy
from coach.drones.percept import Percept
from coach.drones.settings import DroneSettings
from coach.errors import CoachError, InputError
from coach.failure import describe_failure
from drivers.drones.lines import LineSplitter, as_field
from drivers.drones.protocol import LONGEST_NAME, State, Status, parse_percept, parse_status

ANSWER_SECONDS = 10.0


class Connection:
    def __init__(self, host: str, port: int, name: str) -> None:
        self._address = f"{host}:{port}"
        try:
            self._socket = socket.create_connection((host, port), ANSWER_SECONDS)
        except (OSError, UnicodeError) as error:
            raise CoachError(f"cannot connect to {self._address}: {error}") from error
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._splitter = LineSplitter()
        self._lines: deque[str] = deque()
        self._greeting = f"name;{as_field(name, LONGEST_NAME)}\ncolor;0;128;255\n"

    def exchange(self, action: Action | None, tick: int) -> tuple[Status, Percept]:
        """Send the action and wait for the new status and percept, so that none is stale."""
        request, self._greeting = self._greeting + (f"{action}\n" if action else ""), ""
        deadline = time.monotonic() + ANSWER_SECONDS
        status, observations, heard = None, None, set()
        try:
            self._socket.sendall(f"{request}q\no\n".encode())
            while status is None or observations is None:
                line = self._read_line(deadline)
                kind = line.partition(";")[0]
                if kind == "s":
                    status = parse_status(line) or status
                elif kind == "o":
                    observations = line
                elif kind in ("h", "d"):
                    heard.add(kind)
        except TimeoutError as error:
            raise CoachError(f"{self._address} did not answer in {ANSWER_SECONDS:g} s") from error
        except OSError as error:
            raise CoachError(f"lost the connection to {self._address}: {error}") from error
        seen = parse_percept(tick, status, observations)
        hit, damaged = seen.hit or "h" in heard, seen.damaged or "d" in heard
        return status, seen._replace(hit=hit, damaged=damaged)

    def close(self) -> None:
        with self._socket, suppress(OSError):
            self._socket.sendall(b"quit\n")

    def _read_line(self, deadline: float) -> str:
        while not self._lines:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            self._socket.settimeout(left)
            if not (data := self._socket.recv(4096)):
                raise ConnectionError("the server closed it")
            self._lines.extend(self._splitter.feed(data))
        return self._lines.popleft()


def play_matches(
    connection: Connection, kind: type[Bot], settings: DroneSettings, seed: int
) -> Iterator[Status]:
    """Play match after match, each with a new bot. Yields the status whenever the state changes."""
    period, seeds = settings.rules.tick_seconds, count(seed)
    bot: Bot | None = None
    action, state = None, None
    started = time.monotonic()
    while True:
        now = time.monotonic()
        status, percept = connection.exchange(action, round((now - started) / period))
        if status.state is not state:
            state, bot = status.state, None
            yield status
        action = None
        if state is State.GAME:
            _check_size(status, settings)
            try:
                if bot is None:
                    bot, started = kind(settings, Random(next(seeds))), now
                    percept = percept._replace(tick=0)
                action = bot.step(percept)
            except Exception as error:
                raise CoachError(f"the bot failed:\n{describe_failure(error)}") from error
        time.sleep(period - (time.monotonic() - started) % period)


def _check_size(status: Status, settings: DroneSettings) -> None:
    x, y = xy(status.cell)
    if x >= settings.map.width or y >= settings.map.height:
        raise InputError(
            f"the server put us at {x}, {y}, outside the map. "
            "Give its width and height under [map] in --config."
        )
