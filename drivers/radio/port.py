"""A serial port that never blocks and never abandons half a frame."""

import errno
import os
import sys
from contextlib import suppress

import serial
from serial.tools.list_ports import comports

from coach.errors import CoachError, InputError

_READ_SIZE = 4096
_BUSY = "another program has it. Close the other coach, serial monitor or firmware uploader"
_FORBIDDEN = (
    "you may not use it. Join the group that owns it, as with "
    "`sudo usermod -aG dialout $USER` (`uucp` on Arch), then log in again"
)


class Port:
    """Reading and writing raise OSError once the device is gone."""

    def __init__(self, name: str, baud: int) -> None:
        try:
            self._serial = serial.Serial(name, baud, timeout=0, write_timeout=0, exclusive=True)
        except (OSError, ValueError) as error:
            raise open_error(name, error) from error
        self._unsent = self._in_flight = b""

    @property
    def queued(self) -> int:
        """Bytes that the system has taken but not yet put on the wire."""
        return int(self._serial.out_waiting)

    def ready(self) -> bool:
        """Whether it has taken all that was written, and can take more."""
        if sys.platform == "win32":
            # pyserial has one overlapped write, whose buffer must live until that ends.
            if self._unsent and not self.queued:
                self._in_flight = self._unsent
                self._unsent = self._unsent[self._serial.write(self._in_flight) :]
            return not self._unsent and not self.queued
        if self._unsent:
            # pyserial's own write spins for ever on a full port.
            with suppress(BlockingIOError):
                self._unsent = self._unsent[os.write(self._serial.fileno(), self._unsent) :]
        return not self._unsent

    def write(self, frames: bytes) -> None:
        self._unsent += frames
        self.ready()

    def read(self) -> bytes:
        return self._serial.read(_READ_SIZE)

    def close(self) -> None:
        with suppress(OSError):
            self._serial.close()


def ports_found() -> str:
    found = [f"{port.device} ({port.description})" for port in sorted(comports())]
    return f"Ports found: {', '.join(found)}." if found else "No serial ports were found."


def open_error(name: str, error: Exception) -> CoachError:
    """An error that says why a port did not open, and how to fix that."""
    # On Windows, pyserial gives the cause only as text, and a busy port denies access.
    code, text = getattr(error, "errno", None), str(error)
    kind: type[CoachError] = CoachError
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in text:
        kind, cause = InputError, "there is no such port. Plug the radio in, or name another"
    elif code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        cause = _BUSY
    elif code in (errno.EACCES, errno.EPERM):
        cause = _FORBIDDEN
    else:
        kind, cause = InputError, f"it is no serial port, or refuses this radio.baud ({text})"
    return kind(f"cannot open the radio at {name}: {cause}.\n{ports_found()}")
