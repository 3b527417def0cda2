"""The link's own transmitter and codec, on a serial port that exists only in simulated time."""

import errno

from coach.commands import Command
from coach.settings import Settings
from coach.teams import Team
from drivers.link.messages import LinkReport
from drivers.link.radio import RadioTransmitter
from drivers.radio.port import Port
from drivers.radio.roster import roster
from drivers.radio.scheduler import BITS_PER_BYTE


class SimulatedPort(Port):
    """A driver's queue, which keeps its bytes while the port is blocked."""

    def __init__(self) -> None:
        self.blocked = self.unplugged = False
        self._queue = b""

    @property
    def queued(self) -> int:
        return len(self._queue)

    def ready(self) -> bool:
        if self.unplugged:
            raise OSError(errno.ENODEV, "unplugged")
        return True

    def write(self, frames: bytes) -> None:
        self._queue += frames

    def read(self, now: float) -> bytes:
        return b""

    def discard(self) -> None:
        self._queue = b""

    def close(self) -> None:
        self.discard()

    def transmit(self, size: int) -> bytes:
        """Put up to `size` bytes on the wire, which may end in the middle of a frame."""
        size = 0 if self.blocked or self.unplugged else size
        sent, self._queue = self._queue[:size], self._queue[size:]
        return sent


class SimulatedRadio(RadioTransmitter):
    """One team's. It is open, and its board has booted."""

    def __init__(self, team: Team, settings: Settings) -> None:
        super().__init__(f"{team}'s port", roster(settings, [team]), settings)
        self.port, self._robots_codec = SimulatedPort(), self._roster.codec(settings)
        self.open(0.0, LinkReport())

    def broadcast(self, seconds: float) -> list[tuple[int, Command]]:
        """What the robots hear in that time, by vision id."""
        data = self.port.transmit(round(seconds * self._roster.radio.baud / BITS_PER_BYTE))
        heard = self._robots_codec.decode_commands(data)
        return [(self._roster.robots[radio_id][1], command) for radio_id, command in heard]

    def _open_port(self, running: bool) -> Port:
        self.port.ready()  # raises while it is unplugged
        return self.port
