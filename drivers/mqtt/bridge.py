"""The telemetry process: the newest snapshot goes to the broker, and commands come back."""

import asyncio
import time
import uuid
from contextlib import suppress

import aiomqtt

from coach.settings.mqtt import MqttSettings
from coach.snapshot import Snapshot
from drivers.channel import Channel
from drivers.mqtt import topics
from drivers.mqtt.broker import Broker
from drivers.mqtt.commands import CommandTopic
from drivers.mqtt.connection import client_for, run_loop

RECONNECT_AFTER = 1.0  # seconds
POLL = 0.01


def run(channel: Channel, broker: Broker, settings: MqttSettings) -> None:
    run_loop(Bridge(channel, broker, settings).serve())


class Bridge:
    """Sends the parent Events, and strings: what is wrong now, or "" when nothing is."""

    def __init__(self, channel: Channel, broker: Broker, settings: MqttSettings) -> None:
        self._channel, self._broker, self._settings = channel, broker, settings
        self._snapshot: Snapshot | None = None
        self._new_snapshot = asyncio.Event()
        # Rejoining under one name ends the old connection first, so its will cannot come last.
        self._name = f"coach{uuid.uuid4().hex[:16]}"

    async def serve(self) -> None:
        pump = asyncio.create_task(self._receive_snapshots())
        will = aiomqtt.Will(self._topic("status"), topics.payload(online=False), 1, retain=True)
        while True:
            try:
                async with client_for(self._broker, self._name, will) as client:
                    await self._session(client)
                return
            except aiomqtt.MqttError as error:
                self._channel.send(f"MQTT broker {self._broker}: {error}; retrying")
            if (await asyncio.wait([pump], timeout=RECONNECT_AFTER))[0]:
                return

    async def _receive_snapshots(self) -> None:
        while not self._channel.closed:
            if snapshots := self._channel.receive():
                self._snapshot = snapshots[-1]
                self._new_snapshot.set()
            await asyncio.sleep(POLL)
        self._new_snapshot.set()

    async def _session(self, client: aiomqtt.Client) -> None:
        commands = CommandTopic(client, self._topic("command"), self._channel.send)
        if self._settings.commands:
            await commands.join()
        await self._retain(client, "status", topics.payload(online=True))
        self._channel.send("")
        # Even with no subscription, waiting for messages is how a lost connection shows.
        tasks = [asyncio.create_task(job) for job in (self._publish(client), commands.follow())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
                with suppress(asyncio.CancelledError, aiomqtt.MqttError):
                    await task
        await self._retain(client, "status", topics.payload(online=False))

    async def _publish(self, client: aiomqtt.Client) -> None:
        published: dict[str, str] = {}
        while True:
            self._new_snapshot.clear()
            last = self._channel.closed
            if snapshot := self._snapshot:
                await client.publish(self._topic("world"), topics.world(snapshot, time.time()))
                for name, content in topics.state(snapshot).items():
                    if published.get(name) != content:
                        await self._retain(client, name, content)
                        published[name] = content
            if last:
                return
            await self._new_snapshot.wait()

    async def _retain(self, client: aiomqtt.Client, name: str, content: str) -> None:
        await client.publish(self._topic(name), content, qos=1, retain=True)

    def _topic(self, name: str) -> str:
        return f"{self._settings.prefix}/{name}"
