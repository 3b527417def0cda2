"""A venue outside this program: vision comes by UDP, and commands leave by the link."""

from collections.abc import Mapping
from math import inf
from time import perf_counter

from coach.commands import Commands
from coach.model.scene import Placement
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.backend import Sight, Venue
from drivers.link.link import Link
from drivers.link.messages import LinkReport, Orders
from drivers.match.options import MatchOptions
from drivers.vision.receiver import VisionReceiver

DEADLINE = 0.04  # seconds between ticks while the cameras are silent
EXPLAIN_AFTER = 1.0


def vision_address(options: MatchOptions, settings: Settings) -> str:
    network = settings.network
    cameras = network.grsim_vision if options.on_grsim else network.vision
    return options.vision or (network.tracked_vision if options.tracked_vision else cameras)


def no_vision(options: MatchOptions, settings: Settings, advice: str) -> str:
    where = f"interface {options.interface}" if options.interface else "all interfaces"
    return f"no vision on {vision_address(options, settings)} ({where}). Check that {advice}"


class LinkedVenue(Venue):
    def __init__(self, settings: Settings, vision: VisionReceiver, link: Link, help: str) -> None:
        """`help` is shown while there is no vision."""
        self.settings, self._vision, self._link, self._help = settings, vision, link, help
        self._last_frame = -inf
        self._silent_since: float | None = None
        self.silence = 0.0  # seconds without a frame

    def look(self, halted: bool) -> Sight:
        # Wake the moment that vision counts as lost, not up to a deadline later.
        grace = self._last_frame + self.settings.safety.vision_timeout - perf_counter()
        frames, geometry, datagrams = self._vision.wait_round(
            grace if 0 < grace < DEADLINE else DEADLINE
        )
        now = perf_counter()
        self.geometry = geometry or self.geometry
        if frames:
            self._last_frame = max(frame.received for frame in frames)
        if frames or self._silent_since is None:
            self._silent_since = now
        self.silence = now - self._silent_since
        return Sight(now, frames, geometry, datagrams)

    def send(self, commands: Mapping[Team, Commands], now: float, halted: bool) -> None:
        self._link.send(Orders(commands, now, halted))

    def place(self, placement: Placement) -> None:
        self._link.send(placement)

    def report(self) -> LinkReport:
        report = self._link.report()
        if self.silence < EXPLAIN_AFTER:
            return report
        return report._replace(notices=(self._help, *report.notices))
