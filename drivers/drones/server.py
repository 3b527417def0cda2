"""The lobby on TCP. Each client is read at a limited rate and never waited for."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial

from coach.drones.grid import Action
from coach.errors import InputError
from drivers.drones.lines import LineSplitter
from drivers.drones.lobby import MAX_PLAYERS, Lobby, Player

LINES_PER_TICK = 32
BYTES_PER_TICK = 4096
JOINS_PER_TICK = 4  # so that coming and going cannot flood the others with greetings
MAX_UNSENT = 64 * 1024  # bytes; a client that falls further behind is dropped
SILENCE_SECONDS = 600

_ACTIONS = {action.value: action for action in Action}


class Server:
    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self._held: dict[Player, Action] = {}
        self._ticked = asyncio.Event()
        self._listeners: list[asyncio.Server] = []
        self._clients: set[asyncio.StreamWriter] = set()
        self._spectators: set[asyncio.StreamWriter] = set()
        self._joins = 0

    async def listen(self, host: str, port: int, spectators: bool = False) -> int:
        """Returns the port, which the system chooses if 0 is given."""
        try:
            listener = await asyncio.start_server(
                self._watch if spectators else self._play, host, port, limit=BYTES_PER_TICK
            )
        except (OSError, UnicodeError) as error:
            raise InputError(f"cannot listen on {host}:{port}: {error}") from error
        self._listeners.append(listener)
        return int(listener.sockets[0].getsockname()[1])

    async def run(self, after_tick: Callable[[], bool]) -> None:
        """Tick for as long as `after_tick` returns True, and then close."""
        clock, period = asyncio.get_running_loop().time, self.lobby.settings.rules.tick_seconds
        due = clock()
        try:
            while True:
                due = max(due + period, clock())  # after a pause, it does not race to catch up
                await asyncio.sleep(due - clock())
                self.tick()
                if not after_tick():
                    return
        finally:
            await self.close()

    def tick(self) -> None:
        self.lobby.advance()
        self.lobby.act(self._held)
        self._held, self._joins = {}, 0
        for writer in self._spectators:
            for line in self.lobby.spectator_lines():
                _send(writer, line)
        self._wake()

    async def close(self) -> None:
        for listener in self._listeners:
            listener.close()
        for writer in self._clients | self._spectators:
            writer.transport.abort()
        while self._clients or self._spectators:
            self._wake()
            await asyncio.sleep(0)

    def _wake(self) -> None:
        self._ticked.set()
        self._ticked = asyncio.Event()

    async def _play(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._clients.add(writer)
        try:
            while self._joins >= JOINS_PER_TICK and len(self._clients) <= MAX_PLAYERS:
                if writer.is_closing():
                    return
                await self._ticked.wait()
            self._joins += 1
            player = self.lobby.join(partial(_send, writer))
            if player is None:
                _send(writer, "notification;The server is full")
                return
            with suppress(OSError):
                await self._obey(player, self._lines(reader, writer, SILENCE_SECONDS))
            self.lobby.leave(player)
        finally:
            self._clients.remove(writer)
            writer.close()

    async def _obey(self, player: Player, lines: AsyncIterator[str]) -> None:
        async for line in lines:
            command = line.partition(";")[0].strip()
            if command == "quit":
                return
            if command not in _ACTIONS:
                self.lobby.hear(player, line)
            elif player.may_act_at <= self.lobby.clock:
                self.lobby.act({player: _ACTIONS[command]})
            else:  # its later lines wait too, so that replies reflect this action
                self._held[player] = _ACTIONS[command]
                await self._ticked.wait()

    async def _lines(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, silence: float | None
    ) -> AsyncIterator[str]:
        splitter = LineSplitter()
        tick, share = -1, 0.0  # of that tick's allowance, used

        async def spend(amount: float) -> None:
            nonlocal tick, share
            if tick == self.lobby.clock and share + amount > 1 and not writer.is_closing():
                await self._ticked.wait()
            share = share + amount if tick == self.lobby.clock else amount
            tick = self.lobby.clock

        while not writer.is_closing():
            async with asyncio.timeout(silence):
                data = await reader.read(BYTES_PER_TICK)
            if not data:
                return
            await spend(len(data) / BYTES_PER_TICK)
            for line in splitter.feed(data):
                await spend(1 / LINES_PER_TICK)
                if writer.is_closing():
                    return
                yield line

    async def _watch(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._spectators) < MAX_PLAYERS:
            self._spectators.add(writer)
            with suppress(OSError):
                async for _ in self._lines(reader, writer, None):
                    pass
            self._spectators.remove(writer)
        writer.close()


def _send(writer: asyncio.StreamWriter, line: str) -> None:
    if writer.transport.get_write_buffer_size() > MAX_UNSENT:
        writer.transport.abort()
    if not writer.is_closing():
        writer.write(f"{line}\n".encode())
