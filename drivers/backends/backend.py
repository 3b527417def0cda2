"""What the live loop needs from a place to play."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coach.commands import Commands
from coach.model.detections import CameraFrame, Geometry
from coach.model.scene import Placement, Scene
from coach.settings import Settings
from coach.teams import Team
from drivers.link.messages import LinkReport


class Sight(NamedTuple):
    """One round of cameras. Without frames, they were silent until the deadline."""

    now: float
    frames: Sequence[CameraFrame]
    geometry: Geometry | None
    packets: Sequence[bytes | CameraFrame]  # for a recording
    truth: Scene | None = None  # only our own simulator knows it


class Venue(ABC):
    settings: Settings  # as they hold here: within the codecs, and on grSim's own field
    real: bool = False  # people's hands may be near the robots, and nothing can be teleported
    geometry: Geometry | None = None  # the newest that was announced
    introduction: tuple[str, ...] = ()  # what to tell the user before the match

    @abstractmethod
    def look(self, halted: bool) -> Sight:
        """Wait for the next tick."""

    @abstractmethod
    def send(self, commands: Mapping[Team, Commands], now: float, halted: bool) -> None:
        """`now` is that of the sight that the commands answer."""

    @abstractmethod
    def place(self, placement: Placement) -> None: ...

    def report(self) -> LinkReport:
        """Faults, which halt real robots; notices; and what the robots say."""
        return LinkReport()
