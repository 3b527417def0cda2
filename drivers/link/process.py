"""The link's process: it runs the relay on the wall clock, and feeds the transmitters."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from math import inf
from threading import Thread
from time import perf_counter, sleep

from coach.commands import Commands
from coach.errors import CoachError
from coach.failure import describe_failure
from coach.model.scene import Placement
from coach.safety.relay import TICK, Orders, Relay
from coach.teams import Team
from drivers.channel import Channel
from drivers.link.messages import LinkReport
from drivers.link.transmitter import Transmitter

_HUNG = "coach: no commands are coming, so the robots are stopped. Ctrl-C shows what hangs.\n"
_HUNG_AFTER = 1.0
_REPORT_EVERY = 0.05


class LinkLoop:
    def __init__(self, relay: Relay, transmitters: Sequence[Transmitter], braking: float) -> None:
        self._relay, self._transmitters, self._braking = relay, transmitters, braking
        self._hung, self._reported = False, -inf

    def run(self, channel: Channel | None) -> None:
        """Serve the channel until it closes, then send zeros for `braking` seconds."""
        with ExitStack() as stack:
            for transmitter in self._transmitters:
                transmitter.open()
                stack.callback(transmitter.close)
            stack.callback(self._brake)
            wake = 0.0
            while channel and not channel.closed:
                wake = self._serve(channel, channel.receive(wake - perf_counter()))

    def _serve(self, channel: Channel, messages: list[Orders | Placement]) -> float:
        now, relay, faults = perf_counter(), self._relay, self._relay.faults
        for placement in (message for message in messages if isinstance(message, Placement)):
            for transmitter in self._transmitters:
                transmitter.place(placement)
        if commands := relay.step(now, (m for m in messages if isinstance(m, Orders))):
            self._send(commands, now)
        self._warn_of_hang(now)
        wake = min(relay.due, *(transmitter.poll(now) for transmitter in self._transmitters))
        if (
            now - self._reported > _REPORT_EVERY or relay.faults != faults
        ) and not channel.backed_up:
            self._reported = now
            channel.send(self._report(now))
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
        )

    def _brake(self) -> None:
        # Counted, not timed: on a busy machine as many zeros must still go out.
        for _ in range(round(self._braking / TICK) + 1):
            self._send(self._relay.checked({}), perf_counter())
            sleep(TICK)


def run_link(channel: Channel, loop: LinkLoop) -> None:
    """The body of the link's process. Its first message is a report, or else an error."""
    try:
        loop.run(channel)
    except CoachError as error:
        channel.send(error)
    except Exception as error:  # from a user's codec
        channel.send(CoachError(f"the link to the robots failed:\n{describe_failure(error)}"))
