"""The link's process: it runs the relay on the wall clock, and feeds the transmitters."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from math import inf
from threading import Thread
from time import perf_counter, sleep

from coach.commands import Commands
from coach.errors import CoachError
from coach.failure import describe_failure
from coach.model.scene import Placement
from coach.safety.relay import TICK, Orders, Plain, Relay
from coach.teams import Team
from drivers.channel import Channel
from drivers.link.messages import LinkReport
from drivers.link.transmitter import Transmitter

_HUNG = "coach: no commands are coming, so the robots are stopped. Ctrl-C shows what hangs.\n"
_HUNG_AFTER = 1.0
_REPORT_EVERY = 0.05  # at the least: reports also show that the link is alive


class LinkLoop:
    def __init__(self, relay: Relay, transmitters: Sequence[Transmitter], braking: float) -> None:
        self._relay, self._transmitters, self._braking = relay, transmitters, braking
        self._hung, self._reported = False, -inf
        self._urgent: object = None  # the part of the last report whose changes cannot wait

    def run(self, channel: Channel, replaced: LinkReport | None) -> None:
        """Serve the channel until it closes, then stop the robots."""
        with self._opened(replaced):
            wake = 0.0
            while not channel.closed:
                wake = self._serve(channel, channel.receive(wake - perf_counter()))
            self._brake()

    def stop_robots(self, replaced: LinkReport) -> None:
        """In the control process: take the ports of a link that is gone, and send zeros."""
        for transmitter in self._transmitters:
            transmitter.zeros_only()
        with self._opened(replaced):
            self._brake()

    @contextmanager
    def _opened(self, replaced: LinkReport | None) -> Iterator[None]:
        with ExitStack() as stack:
            for transmitter in self._transmitters:
                transmitter.open(perf_counter(), replaced)
                stack.callback(transmitter.close)
            yield

    def _serve(self, channel: Channel, messages: list[Plain | Placement]) -> float:
        now, relay = perf_counter(), self._relay
        for placement in (message for message in messages if isinstance(message, Placement)):
            for transmitter in self._transmitters:
                transmitter.place(placement)
        orders = [Orders.of(m) for m in messages if not isinstance(m, Placement)]
        if commands := relay.step(now, orders):
            self._send(commands, now)
        self._warn_of_hang(now)
        wake = min(
            relay.due, *(transmitter.poll(perf_counter()) for transmitter in self._transmitters)
        )
        report = self._report(now)
        urgent = report.faults, [reply.has_ball for _, reply in report.replies]
        due = commands or urgent != self._urgent or now - self._reported > _REPORT_EVERY
        if due and not channel.backed_up:
            self._urgent, self._reported = urgent, now
            channel.send(report)
        return wake

    def _warn_of_hang(self, now: float) -> None:
        """The view is frozen too, so only we can say why. A blocked terminal must not hold us."""
        hung = not self._relay.orders.halted and now - self._relay.orders.time > _HUNG_AFTER
        if hung and not self._hung:
            Thread(target=os.write, args=(2, _HUNG.encode()), daemon=True).start()
        self._hung = hung

    def _send(self, commands: Mapping[Team, Commands], now: float) -> None:
        for transmitter in self._transmitters:
            transmitter.send(commands, now)

    def _report(self, now: float) -> LinkReport:
        reports = [transmitter.report(now) for transmitter in self._transmitters]
        return LinkReport(
            sum((report.faults for report in reports), self._relay.faults),
            sum((report.notices for report in reports), ()),
            sum((report.replies for report in reports), ()),
            sum((report.starting for report in reports), ()),
        )

    def _brake(self) -> None:
        # Counted, not timed: on a busy machine as many zeros must still go out.
        for _ in range(round(self._braking / TICK) + 1):
            self._send(self._relay.checked({}), perf_counter())
            sleep(TICK)


def run_link(channel: Channel, loop: LinkLoop, replaced: LinkReport | None) -> None:
    """The body of the link's process. After an error, the control process stops the robots."""
    try:
        loop.run(channel, replaced)
    except CoachError as error:
        channel.send(error)
        sys.exit(1)
    except Exception as error:  # from a user's codec
        channel.send(CoachError(f"the link to the robots failed:\n{describe_failure(error)}"))
        sys.exit(1)
