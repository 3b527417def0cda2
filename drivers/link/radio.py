"""A serial radio as the link's transmitter."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from math import inf

from coach.codec import Reply
from coach.commands import STOP, Commands
from coach.errors import CoachError
from coach.failure import describe_failure
from coach.settings import Settings
from coach.teams import Team
from drivers.link.messages import LinkReport
from drivers.link.transmitter import Transmitter
from drivers.radio.codecs import load_codec
from drivers.radio.port import Port
from drivers.radio.roster import Roster
from drivers.radio.scheduler import BITS_PER_BYTE, Scheduler

_REOPEN_EVERY = 0.5
_RETRY = 0.004  # seconds between attempts to write to a full port
_BLOCKED_AFTER = 0.25
_SILENT_AFTER = 2.0
_SLOWEST_ROUND = 0.045  # seconds for a frame to each robot, if stops are to be on time


class RadioTransmitter(Transmitter):
    def __init__(self, name: str, roster: Roster, settings: Settings) -> None:
        self._name, self._roster, self._settings = name, roster, settings
        self._port: Port | None = None
        self._last_open = -inf
        self._last_write = inf  # when the port last took bytes
        self._replies: dict[int, tuple[Reply, float]] = {}
        self._reply_failure = ""

    def open(self) -> None:
        radio = self._roster.radio
        self._codec = load_codec(radio)
        self._scheduler = Scheduler(self._codec)
        trial = load_codec(radio)  # a second one, so that sequence numbers start at 0
        size = len(b"".join(trial.encode(radio_id, STOP) for radio_id in self._roster.robots))
        self._round = size * BITS_PER_BYTE / radio.baud
        self._port = Port(self._name, radio.baud)

    def send(self, commands: Mapping[Team, Commands], now: float) -> None:
        corrected = {}
        for key, (team, number) in self._roster.robots.items():
            command = commands[team][number]
            correction = self._settings.team(team).radio.corrections.get(number)
            corrected[key] = correction.apply(command) if correction else command
        self._scheduler.update(corrected, now)
        self._write(now)
        if self._port:
            with self._closing_on_error():
                self._listen(self._port.read(), now)

    def poll(self, now: float) -> float:
        if not self._port and now - self._last_open > _REOPEN_EVERY:
            self._last_open, self._last_write = now, inf
            with suppress(CoachError):
                self._port = Port(self._name, self._roster.radio.baud)
        if now >= self._scheduler.due():
            self._write(now)
        due = self._scheduler.due() if self._port else inf
        return due if due > now else now + _RETRY

    def report(self, now: float) -> LinkReport:
        faults: tuple[str, ...] = ()
        if not self._port:
            faults = (f"the radio at {self._name} is unplugged; it is reopened when it is back",)
        elif now - self._last_write > _BLOCKED_AFTER + self._round:
            faults = (f"the radio at {self._name} takes no more bytes; unplug it and plug it in",)
        replies = [(self._robot(key), reply) for key, (reply, _) in sorted(self._replies.items())]
        return LinkReport(faults, tuple(self._notices(now)), tuple(replies))

    def close(self) -> None:
        if self._port:
            self._port.close()
        self._port = None

    def _write(self, now: float) -> None:
        with self._closing_on_error():
            if self._port and self._port.ready():
                frames = self._scheduler.take(now, self._port.queued)
                if frames:
                    self._port.write(frames)
                    self._last_write = now

    def _listen(self, data: bytes, now: float) -> None:
        try:
            for reply in self._codec.decode_replies(data) if data else ():
                if reply.radio_id in self._roster.robots:
                    self._replies[reply.radio_id] = reply, now
        except Exception as error:  # noise on the air must not stop a match through a plug-in
            self._reply_failure = describe_failure(error).splitlines()[-1]

    @contextmanager
    def _closing_on_error(self) -> Iterator[None]:
        try:
            yield
        except OSError:
            self.close()

    def _robot(self, radio_id: int) -> str:
        return "{}{}".format(*self._roster.robots[radio_id])

    def _notices(self, now: float) -> Iterator[str]:
        if self._round > _SLOWEST_ROUND:
            yield (
                f"a frame to each robot takes {self._round * 1000:.0f} ms on {self._name}, "
                "so commands and stops come late; raise radio.baud"
            )
        if self._reply_failure:
            yield f"the codec failed on a reply: {self._reply_failure}"
        for radio_id, (reply, heard) in sorted(self._replies.items()):
            low = self._settings.team(self._roster.robots[radio_id][0]).radio.low_battery
            if now - heard > _SILENT_AFTER:
                yield f"{self._robot(radio_id)} has stopped replying"
            elif reply.battery is not None and reply.battery < low:
                yield f"{self._robot(radio_id)}'s battery is under {low:g} V"
