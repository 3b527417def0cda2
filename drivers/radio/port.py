"""The way to a base station: a serial port or the network."""

from abc import ABC, abstractmethod


class Port(ABC):
    """No method blocks. Any but `close` raises OSError once the device is gone."""

    @property
    def queued(self) -> int:
        """Bytes that the system is known to hold, and has not yet put on the wire."""
        return 0

    @abstractmethod
    def ready(self) -> bool:
        """Whether it has taken all that was written, and can take more."""

    @abstractmethod
    def write(self, frames: bytes) -> None: ...

    @abstractmethod
    def read(self, now: float) -> bytes:
        """What has arrived since the last call."""

    @abstractmethod
    def discard(self) -> None:
        """Drop what has not yet left. This may cut a frame short."""

    @abstractmethod
    def close(self) -> None: ...

    def probe(self, zeros: bytes) -> None:
        """Leave `zeros` waiting in a blocked port. It has cleared once they have left."""
        if self.ready() and not self.queued:
            self.write(zeros)

    def fault(self, now: float) -> str:
        """Why the base station counts as unplugged although the port is open, if it does."""
        return ""
