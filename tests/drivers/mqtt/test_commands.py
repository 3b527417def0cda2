"""A command is held while the broker is asked about it, and must not start robots late."""

import asyncio
import json

import aiomqtt
import pytest

from coach.referee.events import Call
from drivers.mqtt.commands import CommandTopic
from drivers.mqtt.connection import run_loop
from tests.drivers.mqtt.local_broker import broker_on, free_port


@pytest.fixture(scope="module")
def port():
    with broker_on(port := free_port()):
        yield port


def obeyed(port, names, delay):
    """The calls that come of commands, if the broker takes `delay` to answer a subscription."""
    calls = []

    async def exchange():
        async with aiomqtt.Client("127.0.0.1", port) as client:
            topic = CommandTopic(client, "command", lambda event: calls.append(event.call))
            await topic.join()
            subscribe = client.subscribe

            async def slowly(*arguments, **options):
                await asyncio.sleep(delay)
                await subscribe(*arguments, **options)

            client.subscribe = slowly
            following = asyncio.create_task(topic.follow())
            for name in (*names, "goal_blue"):
                await client.publish("command", json.dumps({"command": name}), qos=1)
            while Call.GOAL not in calls:
                await asyncio.sleep(0.01)
            following.cancel()

    run_loop(asyncio.wait_for(exchange(), 30))
    return calls[:-1]


@pytest.mark.parametrize("start", ["play", "stop"])
def test_a_halt_is_not_undone_by_a_command_that_it_overtook(port, start):
    assert obeyed(port, [start, "halt"], delay=0.1)[-1] is Call.HALT


def test_play_after_a_halt_counts(port):
    assert obeyed(port, ["halt", "play"], delay=0) == [Call.HALT, Call.PLAY]


def test_a_slow_broker_starts_no_robot_late(port):
    assert obeyed(port, ["play", "undo_goal"], delay=1.1) == [Call.UNDO_GOAL]
