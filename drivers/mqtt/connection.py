"""Logging in to a broker."""

import asyncio
import logging
import ssl
from collections.abc import Coroutine
from typing import Any, TypeVar

import aiomqtt

from coach.errors import CoachError
from coach.settings.mqtt import MqttSettings
from drivers.mqtt.broker import Broker, parse_broker

T = TypeVar("T")

TIMEOUT = 3.0  # seconds that a broker has to answer
KEEPALIVE = 5  # a broker publishes our will after one and a half times this in silence

_QUIET = logging.Logger("mqtt", logging.CRITICAL)  # faults become notices, not lines on a terminal


def client_for(broker: Broker, name: str = "", will: aiomqtt.Will | None = None) -> aiomqtt.Client:
    tls = ssl.create_default_context(cafile=broker.ca_file or None) if broker.tls else None
    return aiomqtt.Client(
        broker.host,
        broker.port,
        username=broker.username,
        password=broker.password,
        identifier=name or None,
        will=will,
        clean_session=True,  # or commands sent in our absence would be kept for us
        keepalive=KEEPALIVE,
        timeout=TIMEOUT,
        max_queued_incoming_messages=100,
        logger=_QUIET,
        tls_context=tls,
    )


def run_loop(main: Coroutine[Any, Any, T]) -> T:
    # Windows' default loop cannot watch sockets as aiomqtt needs.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(main)


def check_broker(url: str, settings: MqttSettings) -> str:
    """Log in and out, publishing nothing. Returns HOST:PORT, or raises what went wrong."""
    broker = parse_broker(url, settings)

    async def visit() -> None:
        async with client_for(broker):
            pass

    try:
        run_loop(visit())
    except aiomqtt.MqttError as error:
        raise CoachError(f"cannot log in to the MQTT broker at {broker}: {error}") from error
    return str(broker)
