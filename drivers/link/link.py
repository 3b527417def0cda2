"""The control process's end of the link."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from math import inf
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

REPLACED = "the link to the robots hung or died, and is being replaced"
_START_TIME = 30.0
_CLOSING_TIME = 5.0  # on top of the braking time
_PATIENCE_AT_REST = 2.0  # seconds without a report; reopening a port can take long
_LEAST_LOOKS = 5  # for a report, since a stall of the whole machine silences the link too
_MOST_REPLACEMENTS, _WITHIN = 3, 30.0
_HEAD_START = 0.001  # leaves our core to the link and the port's driver, before views wake up


class Link:
    """Sends zeros from the moment it is open. Closing it waits until the robots are at rest.

    If its process dies or hangs, this process stops the robots and starts another.
    """

    def __init__(
        self,
        transmitters: Sequence[Transmitter],
        settings: Settings,
        teams: Sequence[Team],
        latching: bool,
    ) -> None:
        self._braking = max(braking_time(settings.team(team)) for team in teams)
        self._boot_time = max(settings.team(team).radio.boot_time for team in teams)
        self._timeout = settings.safety.command_timeout
        self._loop = LinkLoop(Relay(settings, teams, latching), transmitters, self._braking)
        self._report: LinkReport | None = None
        self._faults: dict[str, None] = {}  # of all reports since the last call of `report`
        self._driven = -inf  # when orders last let a robot move
        self._replacements: deque[float] = deque(maxlen=_MOST_REPLACEMENTS)
        self._booted = inf  # by when the boards must have booted
        self._closed = False
        self._start()

    def wait_until_open(self) -> None:
        """Raises CoachError if a radio cannot be opened."""
        if self._report is None:
            self._read(_START_TIME)
        if self._report is None:
            raise CoachError("the link to the robots did not start")
        self._booted = min(self._booted, perf_counter() + self._boot_time + 1)

    def wait_until_booted(self) -> None:
        """Wait out what is left of the silence that follows the opening of a serial port."""
        self.wait_until_open()
        self._read(0.0)
        while self._report and self._report.starting and not self._child.closed:
            if perf_counter() > self._booted:
                break
            self._read(self._timeout)
        self._faults.clear()

    def send(self, message: Orders | Placement) -> None:
        self._child.send(message.plain() if isinstance(message, Orders) else message)
        if isinstance(message, Orders) and not message.halted:
            self._driven = message.time
        sleep(_HEAD_START)
        self._read(0.0)  # now, while no camera frame is waiting for us

    def report(self) -> LinkReport:
        """With every fault since the last call. Raises CoachError if the link cannot go on."""
        self._read(0.0)
        faults, self._faults = tuple(self._faults), {}
        if self._child.closed or self._hung():
            self._replace()
        if self._report is None or not self._started:
            return LinkReport(faults=(REPLACED,))
        return self._report._replace(faults=faults) if faults else self._report

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        with suppress(CoachError):
            self._read(0.0)
            self._child.send(Orders({}, perf_counter(), halted=True).plain())
            self._read(self._patience())
        # A link that has not just answered cannot be trusted to stop the robots.
        self._child.close(0.0 if self._looks else self._braking + _CLOSING_TIME)
        if self._child.process.exitcode != 0:
            self._stop_robots()

    def _start(self) -> None:
        self._child = Child(run_link, self._loop, self._report, urgent=True)
        self._started, self._heard, self._looks = False, perf_counter(), 0

    def _read(self, timeout: float) -> None:
        self._looks += 1
        for message in [] if self._child.closed else self._child.receive(timeout):
            if isinstance(message, CoachError):
                self._child.close(0.0)
                self.close()
                raise message
            self._faults |= dict.fromkeys(message.faults)
            self._report, self._started = message, True
            self._heard, self._looks = perf_counter(), 0

    def _patience(self) -> float:
        moving = self._started and self._heard < self._driven + self._braking
        return self._timeout if moving else _PATIENCE_AT_REST

    def _hung(self) -> bool:
        patience = self._patience() if self._started else _START_TIME
        return self._looks >= _LEAST_LOOKS and perf_counter() - self._heard > patience

    def _replace(self) -> None:
        now, earlier = perf_counter(), self._replacements
        self._child.close(0.0)
        if self._closed or (len(earlier) == _MOST_REPLACEMENTS and now - earlier[0] < _WITHIN):
            self.close()
            raise CoachError(
                "the link to the robots keeps hanging or dying. "
                "If you use a codec of your own, check that it never blocks"
            )
        earlier.append(now)
        self._stop_robots()  # a new process takes too long to start
        self._start()

    def _stop_robots(self) -> None:
        if self._report is not None:  # otherwise nothing was ever sent
            deepcopy(self._loop).stop_robots(self._report)
