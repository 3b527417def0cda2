"""A radio as the link's transmitter."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from math import inf

from coach.codec import Codec
from coach.commands import STOP, Commands
from coach.settings import Settings
from coach.teams import Team
from drivers.link.messages import LinkReport
from drivers.link.transmitter import LISTEN_EVERY, Transmitter
from drivers.radio.codecs import StopFrames
from drivers.radio.delays import LATE
from drivers.radio.port import Port
from drivers.radio.replies import Replies
from drivers.radio.roster import Roster
from drivers.radio.scheduler import BITS_PER_BYTE, Scheduler
from drivers.radio.serial_port import SerialPort, open_error
from drivers.radio.udp_port import UdpPort, station_address

_REOPEN_EVERY = 0.5
_BLOCKED_AFTER = 0.25
_SLOWEST_ROUND = 0.045  # seconds for a frame to each robot, if stops are to be on time


class RadioTransmitter(Transmitter):
    """`name` is a serial port, or udp://HOST:PORT."""

    def __init__(self, name: str, roster: Roster, settings: Settings) -> None:
        self._name, self._roster, self._settings = name, roster, settings
        self._station = station_address(name)
        self._stops = StopFrames(roster.codec(settings), roster.robots)
        self._round = len(self._stops.round) * BITS_PER_BYTE / roster.radio.baud
        self._replies = Replies(roster, settings)
        self._port: Port | None = None
        self._last_open = self._silent_until = -inf
        self._waiting_since = inf  # for the port to take a frame
        self._blocked = self._moving = False

    def open(self, now: float, replaced: LinkReport | None = None) -> None:
        try:
            self._connect(now, running=replaced is not None and self._name not in replaced.starting)
        except OSError as error:
            if replaced is None:  # in mid-match it is merely unplugged
                raise open_error(self._name, error) from error

    def zeros_only(self) -> None:
        self._codec = self._stops

    def send(self, commands: Mapping[Team, Commands], now: float) -> None:
        if not self._port or now < self._silent_until:
            return
        corrected = dict.fromkeys(self._roster.robots, STOP)
        if not self._fault(now):
            for key, (team, number) in self._roster.robots.items():
                command = commands[team][number]
                correction = self._settings.team(team).radio.corrections.get(number)
                corrected[key] = correction.apply(command) if correction else command
        moving = any(command != STOP for command in corrected.values())
        try:
            if self._moving and not moving and not self._blocked:
                self._discard(self._port)
            self._scheduler.update(corrected, now)
            self._write(self._port, now)
        except OSError:
            self.close()
        self._moving = moving

    def poll(self, now: float) -> float:
        if not self._port and now - self._last_open > _REOPEN_EVERY:
            with suppress(OSError):
                self._connect(now, running=False)
        if port := self._port:
            try:
                self._replies.take(self._codec, port.read(now), now)
                if now >= self._scheduler.due():
                    self._write(port, now)
            except OSError:
                self.close()
        due = self._scheduler.due()
        return min(due, now + LISTEN_EVERY) if due > now else now + LISTEN_EVERY

    def report(self, now: float) -> LinkReport:
        fault, notices = self._fault(now), self._replies.notices(now)
        if self._round > _SLOWEST_ROUND:
            notices += (
                f"a frame to each robot takes {self._round * 1000:.0f} ms on {self._name}, "
                "so commands and stops come late; raise radio.baud",
            )
        return LinkReport(
            (f"the radio at {self._name} {fault}",) if fault else (),
            notices,
            tuple(self._replies.newest.items()),
            (self._name,) if not self._port or now < self._silent_until else (),
        )

    def close(self) -> None:
        if self._port:
            if self._blocked:  # or closing would wait for its queue
                with suppress(OSError):
                    self._port.discard()
            self._port.close()
        self._port = None

    @cached_property
    def _codec(self) -> Codec:
        """Made on first use, in the link's process: a user's class may not survive pickling."""
        return self._roster.codec(self._settings)

    def _connect(self, now: float, running: bool) -> None:
        self._last_open, self._waiting_since = now, inf
        self._blocked, self._moving = False, running  # the last owner may have left commands
        # A new scheduler, so that nothing that waited for the old port is sent.
        self._scheduler = Scheduler(self._codec, self._replies.delays)
        self._scheduler.restart()
        self._port = self._open_port(running)
        # Opening resets an Arduino, and a Mega's bootloader stays while bytes keep coming.
        self._silent_until = now if running or self._station else now + self._roster.radio.boot_time

    def _open_port(self, running: bool) -> Port:
        if self._station:
            return UdpPort(self._station)
        return SerialPort(self._name, self._roster.radio.baud, running)

    def _fault(self, now: float) -> str:
        if not self._port:
            return "is unplugged; it is reopened when it is back"
        if now < self._silent_until:
            return "is starting"
        if self._blocked:
            return "takes no more bytes; unplug it and plug it in"
        if self._replies.delays.late(now):
            return f"delays commands by over {LATE:g} s; is its rate on the air below radio.baud?"
        return self._port.fault(now)

    def _write(self, port: Port, now: float) -> None:
        if self._blocked:
            if port.queued or not port.ready():
                return
            self._blocked, self._waiting_since = False, inf
            self._discard(port)
        if port.ready() and (frames := self._scheduler.take(now, port.queued)):
            port.write(frames)
            self._waiting_since = inf
            return
        self._waiting_since = min(self._waiting_since, now)
        if now - self._waiting_since > _BLOCKED_AFTER + self._round:
            self._blocked = True
            self._scheduler.update(dict.fromkeys(self._roster.robots, STOP), now)
            self._discard(port)
            port.probe((self._codec.after_cut or b"") + self._stops.round * 2)

    def _discard(self, port: Port) -> None:
        """Drop the commands that the driver holds, if the robots can bear a frame cut short."""
        if self._codec.after_cut is not None:
            port.discard()
            self._scheduler.restart()
