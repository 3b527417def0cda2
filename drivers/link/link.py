"""The control process's end of the link."""

from collections.abc import Sequence
from contextlib import suppress
from time import perf_counter, sleep

from coach.errors import CoachError
from coach.model.scene import Placement
from coach.safety.relay import Orders, Relay
from coach.safety.wire import braking_time
from coach.settings import Settings
from coach.teams import Team
from drivers.channel import Child
from drivers.link.messages import LinkReport
from drivers.link.process import LinkLoop, run_link
from drivers.link.transmitter import Transmitter

_START_TIME = 30.0
_CLOSING_TIME = 5.0  # on top of the braking time
_SILENT_AFTER = 1.0
_HEAD_START = 0.001  # leaves our core to the link and the port's driver, before views wake up


class Link:
    """Sends zeros from the moment it is open. Closing it waits until the robots are at rest."""

    def __init__(
        self,
        transmitters: Sequence[Transmitter],
        settings: Settings,
        teams: Sequence[Team],
        latching: bool,
    ) -> None:
        self._braking = max(braking_time(settings.team(team)) for team in teams)
        self._loop = LinkLoop(Relay(settings, teams, latching), transmitters, self._braking)
        self._child = Child(run_link, self._loop, urgent=True)
        self._report: LinkReport | None = None
        self._heard, self._closed = 0.0, False

    def wait_until_open(self) -> None:
        """Raises CoachError if a transmitter cannot be opened."""
        self._read(_START_TIME)
        if self._report is None:
            raise CoachError("the link to the robots did not start")

    def send(self, message: Orders | Placement) -> None:
        self._child.send(message)
        sleep(_HEAD_START)

    def report(self) -> LinkReport:
        """Raises CoachError if the link's process has ended."""
        self._read(0.0)
        if self._report is None or perf_counter() - self._heard > _SILENT_AFTER:
            return LinkReport(faults=("the link to the robots does not answer",))
        return self._report

    def close(self) -> None:
        self._child.close(self._braking + _CLOSING_TIME)
        killed = self._child.process.exitcode != 0 and not self._closed
        self._closed = True
        if killed:  # so nobody has stopped the robots
            with suppress(CoachError):
                self._loop.run(None)

    def _read(self, timeout: float) -> None:
        for message in self._child.receive(timeout):
            if isinstance(message, CoachError):
                raise message
            self._report, self._heard = message, perf_counter()
        if self._child.closed:
            self.close()
            raise CoachError("the link to the robots ended unexpectedly")
