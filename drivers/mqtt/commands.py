"""Referee commands from the broker: only live ones count, and only so many."""

import time
from collections.abc import Callable
from typing import NamedTuple

import aiomqtt

from coach.referee.events import Event
from drivers.mqtt.topics import COMMANDS, read_command

MOST_COMMANDS = 10  # in one second; beyond that only a halt is obeyed
LATEST_START = 1.0  # seconds; by then whoever called for play may have stepped onto the field


class _Heard(NamedTuple):
    event: Event
    time: float
    halts: int  # how many had come before it


class CommandTopic:
    """MQTT 3.1.1 hides the retain flag from a client that is already subscribed.

    So a command is held until subscribing again has shown that the broker did not keep it.
    """

    def __init__(self, client: aiomqtt.Client, topic: str, obey: Callable[[Event], object]) -> None:
        self._client, self._topic, self._obey = client, topic, obey
        self._held: list[_Heard] = []
        self._joined = self._retained = False
        self._second = self._obeyed = self._halts = 0

    async def join(self) -> None:
        self._joined = True
        await self._verify(())

    async def follow(self) -> None:
        async for message in self._client.messages:
            self._hear(message)
            while self._held:
                held, self._held = tuple(self._held), []
                await self._verify(held)

    async def _verify(self, held: tuple[_Heard, ...]) -> None:
        await self._client.subscribe(self._topic, qos=1)
        await self._catch_up()
        if self._retained:
            # Left there, it would cast doubt on every later command.
            await self._client.publish(self._topic, b"", qos=1, retain=True)
            await self._catch_up()
            self._held, self._retained = [], False
            return
        for event, heard, halts in held:
            outdated = halts < self._halts or time.monotonic() - heard > LATEST_START
            if outdated and event.call.lifts_a_halt:
                continue
            now = int(time.monotonic())
            self._second, self._obeyed = now, (self._obeyed if now == self._second else 0) + 1
            if self._obeyed <= MOST_COMMANDS:
                self._obey(event)

    async def _catch_up(self) -> None:
        """Hear all that the broker has sent so far. It answers requests in order."""
        await self._client.unsubscribe(f"{self._topic}/unused")
        while len(self._client.messages):
            self._hear(await anext(self._client.messages))

    def _hear(self, message: aiomqtt.Message) -> None:
        event = read_command(message.payload) if self._joined else None
        if message.retain:
            self._retained = True
        elif event == COMMANDS["halt"]:
            self._halts += 1
            self._obey(event)  # stopping is never kept waiting
        elif event:
            self._held.append(_Heard(event, time.monotonic(), self._halts))
