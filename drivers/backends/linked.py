"""A back end outside this program: vision comes by UDP, and commands leave by the link."""

from collections.abc import Mapping
from math import inf
from time import perf_counter

from coach.commands import Commands
from coach.match.observation import Observation
from coach.model.scene import Placement
from coach.safety.relay import Orders
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.backend import Backend
from drivers.link.link import Link
from drivers.match.options import MatchOptions
from drivers.vision.receiver import VisionReceiver

DEADLINE = 0.04  # seconds between ticks while the cameras are silent
EXPLAIN_AFTER = 1.0


def vision_address(options: MatchOptions, settings: Settings) -> str:
    network = settings.network
    cameras = network.grsim_vision if options.on_grsim else network.vision
    return options.vision or (network.tracked_vision if options.tracked_vision else cameras)


def open_vision(options: MatchOptions, settings: Settings) -> VisionReceiver:
    address, chosen = vision_address(options, settings), settings.network.vision_from
    return VisionReceiver(address, options.interface, options.tracked_vision, chosen)


def no_vision(options: MatchOptions, settings: Settings, advice: str) -> str:
    where = f"interface {options.interface}" if options.interface else "all interfaces"
    return f"no vision on {vision_address(options, settings)} ({where}). Check that {advice}"


class LinkedBackend(Backend):
    def __init__(self, settings: Settings, vision: VisionReceiver, link: Link, help: str) -> None:
        """`help` is shown while there is no vision."""
        self.settings, self._vision, self._link, self._help = settings, vision, link, help
        self._last_frame = -inf
        self._silent_since: float | None = None
        self.silence = 0.0  # seconds without a frame

    def wait_until_ready(self) -> None:
        self._link.wait_until_booted()

    def clock(self) -> float:
        return perf_counter()

    def observe(self) -> Observation:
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
        report = self._link.report()
        unclear = self._vision.faults
        help = (self._help,) * (self.silence >= EXPLAIN_AFTER and not unclear)
        faults, notices = unclear + report.faults, help + self._vision.notices + report.notices
        return Observation(
            now, frames, datagrams, None, geometry, faults, notices, dict(report.replies)
        )

    def send(self, commands: Mapping[Team, Commands], now: float, halted: bool) -> None:
        self._link.send(Orders(commands, now, halted))
        if not halted:
            self._vision.confirm()

    def place(self, placement: Placement) -> None:
        self._link.send(placement)
