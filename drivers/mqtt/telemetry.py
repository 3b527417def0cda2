"""Passes snapshots to the MQTT process, and takes its referee commands and notices."""

from math import inf
from time import perf_counter

from coach.referee.events import Event
from coach.settings import Settings
from coach.snapshot import Snapshot
from drivers.channel import Child
from drivers.mqtt.broker import parse_broker


class Telemetry:
    """No method but `close` waits. Raises `InputError` for a bad address."""

    def __init__(self, url: str, settings: Settings) -> None:
        self.broker = parse_broker(url, settings.mqtt)  # prints without its password
        self._interval = 1 / settings.mqtt.world_rate
        self._due = -inf
        self._unsent: Snapshot | None = None
        self._events: list[Event] = []
        self._fault = ""
        self._child = Child("drivers.mqtt.bridge:run", self.broker, settings.mqtt)

    def publish(self, snapshot: Snapshot) -> None:
        """Call on every tick. Only `mqtt.world_rate` of them a second go out, and the last."""
        self._unsent = snapshot
        if (now := perf_counter()) >= self._due:
            self._due = max(self._due + self._interval, now + self._interval / 2)
            self._send()

    def inputs(self) -> list[Event]:
        """The referee commands that have arrived. None unless `mqtt.commands` is on."""
        self._receive()
        events, self._events = self._events, []
        return events

    @property
    def notices(self) -> tuple[str, ...]:
        self._receive()
        return (self._fault,) if self._fault else ()

    def close(self) -> None:
        self._send()
        self._child.close()

    def _send(self) -> None:
        if snapshot := self._unsent:
            teams = tuple([report._replace(shapes=()) for report in snapshot.teams])
            self._child.send(snapshot._replace(teams=teams))
        self._unsent = None

    def _receive(self) -> None:
        if self._child.closed:
            return
        for message in self._child.receive():
            if isinstance(message, str):
                self._fault = message
            else:
                self._events.append(message)
        if self._child.closed:
            self._fault = "MQTT stopped: its process ended"
