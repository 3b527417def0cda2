"""The link's loop: pass fresh commands on, and send zeros at all other times."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from math import inf
from threading import Thread
from time import perf_counter, sleep

from coach.commands import STOP
from coach.errors import CoachError
from coach.failure import describe_failure
from coach.model.scene import Placement
from coach.safety.wire import braking_time, safe_command
from coach.settings import Settings
from coach.teams import Team
from drivers.channel import Channel
from drivers.link.messages import LinkReport, Orders
from drivers.link.transmitter import Transmitter
from drivers.radio.scheduler import TICK

STALLED = "the coach stalled, so the robots were stopped"
_HUNG = "coach: no commands are coming, so the robots are stopped. Ctrl-C shows what hangs.\n"
_HUNG_AFTER = 1.0
_REPORT_EVERY = 0.05


class Relay:
    """With `latching`, orders that went stale keep the robots still until the game is halted."""

    def __init__(
        self,
        transmitters: Sequence[Transmitter],
        settings: Settings,
        teams: Sequence[Team],
        latching: bool,
    ) -> None:
        self._transmitters, self._latching = transmitters, latching
        self._teams = {team: settings.team(team) for team in teams}
        self._timeout = settings.safety.command_timeout
        self.braking_time = max(map(braking_time, self._teams.values()))
        self._orders = Orders({}, -inf, halted=True)
        self._tripped = self._hung = False
        self._sent = self._reported = -inf

    def run(self, channel: Channel | None) -> None:
        """Serve the channel until it closes, then stop the robots."""
        with ExitStack() as stack:
            for transmitter in self._transmitters:
                transmitter.open()
                stack.callback(transmitter.close)
            stack.callback(self._brake)
            wake = 0.0
            while channel and not channel.closed:
                wake = self._serve(channel, channel.receive(wake - perf_counter()))

    def _serve(self, channel: Channel, messages: list[Orders | Placement]) -> float:
        now, fresh = perf_counter(), False
        if self._stale(now) and not self._orders.halted:
            self._tripped, self._reported = self._latching, -inf
        for message in messages:
            if isinstance(message, Placement):
                for transmitter in self._transmitters:
                    transmitter.place(message)
            elif now - message.time < self._timeout:
                self._orders, fresh = message, True
                self._tripped &= not message.halted
        self._warn_of_hang(now)
        if fresh or (self._stale(now) and now - self._sent >= TICK):
            self._send(now, obey=fresh and not self._tripped and not self._orders.halted)
        wake = max(self._orders.time + self._timeout, self._sent + TICK)
        wake = min(wake, *(transmitter.tend(now) for transmitter in self._transmitters))
        if now - self._reported > _REPORT_EVERY and not channel.backed_up:
            self._reported = now
            channel.send(self._report(now))
        return wake

    def _stale(self, now: float) -> bool:
        return now - self._orders.time >= self._timeout

    def _warn_of_hang(self, now: float) -> None:
        """The view is frozen too, so only we can say why. A blocked terminal must not hold us."""
        hung = not self._orders.halted and now - self._orders.time > _HUNG_AFTER
        if hung and not self._hung:
            Thread(target=os.write, args=(2, _HUNG.encode()), daemon=True).start()
        self._hung = hung

    def _send(self, now: float, obey: bool) -> None:
        commands = {}
        for team, own in self._teams.items():
            wanted = self._orders.commands.get(team, {}) if obey else {}
            commands[team] = {
                number: safe_command(wanted[number], own) if number in wanted else STOP
                for number in own.ids + own.spares
            }
        self._sent = now
        for transmitter in self._transmitters:
            transmitter.send(commands, now)

    def _report(self, now: float) -> LinkReport:
        reports = [transmitter.report(now) for transmitter in self._transmitters]
        faults, notices, replies = (sum(parts, ()) for parts in zip(*reports, strict=True))
        return LinkReport((STALLED,) * self._tripped + faults, notices, replies)

    def _brake(self) -> None:
        # Counted, not timed: on a busy machine as many zeros must still go out.
        for _ in range(round(self.braking_time / TICK) + 1):
            self._send(perf_counter(), obey=False)
            sleep(TICK)


def run_link(channel: Channel, relay: Relay) -> None:
    """The body of the link's process. Its first message is a report, or else an error."""
    try:
        relay.run(channel)
    except CoachError as error:
        channel.send(error)
    except Exception as error:  # from a user's codec
        channel.send(CoachError(f"the link to the robots failed:\n{describe_failure(error)}"))
