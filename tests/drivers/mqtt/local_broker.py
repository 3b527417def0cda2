"""A real broker on this machine, and a client that watches it."""

import json
import socket
import subprocess
import sys
from contextlib import contextmanager

from paho.mqtt.client import CallbackAPIVersion, Client

from tests.drivers.wire import eventually

SERVE = """
import asyncio, json, sys
from amqtt.broker import Broker
async def main():
    await Broker(json.loads(sys.argv[1])).start()
    print(flush=True)
    await asyncio.Event().wait()
asyncio.run(main())
"""
AUTHENTICATION = "amqtt.plugins.authentication"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def broker_on(port, passwords=None, **listener):
    plugins = {f"{AUTHENTICATION}.AnonymousAuthPlugin": {"allow_anonymous": True}}
    if passwords:
        plugins = {f"{AUTHENTICATION}.FileAuthPlugin": {"password_file": str(passwords)}}
    listeners = {"default": {"type": "tcp", "bind": f"127.0.0.1:{port}", **listener}}
    command = [
        sys.executable,
        "-c",
        SERVE,
        json.dumps({"listeners": listeners, "plugins": plugins}),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            assert process.stdout.readline(), "the broker did not start"
            yield process
        finally:
            process.kill()


class Watcher:
    """`seen` holds the newest JSON of each topic under a prefix."""

    def __init__(self, port, prefix):
        self.seen, self._prefix = {}, prefix
        self.cleared = False  # whether someone has removed a retained command
        subscribed = []
        self._client = client = Client(CallbackAPIVersion.VERSION2)
        client.on_message = self._keep
        client.on_connect = lambda *_: client.subscribe(f"{prefix}/#")
        client.on_subscribe = lambda *_: subscribed.append(True)
        client.connect("127.0.0.1", port)
        client.loop_start()
        eventually(lambda: subscribed)

    def wait_for(self, topic, **content):
        eventually(lambda: topic in self.seen and content.items() <= self.seen[topic].items())
        return self.seen[topic]

    def command(self, text, retain=False):
        self._client.publish(f"{self._prefix}/command", text, 1, retain).wait_for_publish(30)

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()

    def _keep(self, _client, _data, message):
        topic = message.topic.removeprefix(f"{self._prefix}/")
        if topic != "command":
            self.seen[topic] = json.loads(message.payload)
        elif not message.payload:
            self.cleared = True
