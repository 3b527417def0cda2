"""Referee commands from the broker. Retained ones are dropped, and the rate is limited."""

import time
from collections.abc import Callable
from typing import NamedTuple

import aiomqtt

from coach.referee.events import Event
from drivers.mqtt.topics import COMMANDS, read_command

MOST_COMMANDS = 10  # in one second; beyond that only a halt is obeyed
LATEST_START = 1.0  # seconds; by then whoever called for play may have stepped onto the field


class _Pending(NamedTuple):
    event: Event
    time: float
    halts: int  # how many had come before it


class CommandTopic:
    """MQTT 3.1.1 hides the retain flag from a client that is already subscribed.

    So a command is held until subscribing again has shown that the broker did not keep it.
    """

    def __init__(self, client: aiomqtt.Client, topic: str, emit: Callable[[Event], object]) -> None:
        self._client, self._topic, self._emit = client, topic, emit
        self._pending: list[_Pending] = []
        self._enabled = self._retained = False
        self._second = self._count = self._halts = 0

    async def join(self) -> None:
        self._enabled = True
        await self._verify([])

    async def follow(self) -> None:
        async for message in self._client.messages:
            self._receive(message)
            while self._pending:
                pending, self._pending = self._pending, []
                await self._verify(pending)

    async def _verify(self, pending: list[_Pending]) -> None:
        await self._client.subscribe(self._topic, qos=1)
        await self._drain()
        if self._retained:
            # Remove it, or every later command would look retained too.
            await self._client.publish(self._topic, b"", qos=1, retain=True)
            await self._drain()
            self._pending, self._retained = [], False
            return
        for one in pending:
            outdated = one.halts < self._halts or time.monotonic() - one.time > LATEST_START
            if outdated and one.event.call.lifts_a_halt:
                continue
            now = int(time.monotonic())
            self._second, self._count = now, (self._count if now == self._second else 0) + 1
            if self._count <= MOST_COMMANDS:
                self._emit(one.event)

    async def _drain(self) -> None:
        """Receive all that the broker has sent so far: it answers requests in order."""
        await self._client.unsubscribe(f"{self._topic}/unused")
        while len(self._client.messages):
            self._receive(await anext(self._client.messages))

    def _receive(self, message: aiomqtt.Message) -> None:
        event = read_command(message.payload) if self._enabled else None
        if message.retain:
            self._retained = True
        elif event == COMMANDS["halt"]:
            self._halts += 1
            self._emit(event)  # stopping is never kept waiting
        elif event:
            self._pending.append(_Pending(event, time.monotonic(), self._halts))
