"""A serial port that never blocks, and resets the board behind it as seldom as it can."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial
from serial.tools.list_ports import comports

from coach.errors import CoachError, InputError
from drivers.radio.port import Port

if sys.platform == "win32":
    _NOT_OS_ERRORS = (ValueError,)
else:
    import termios

    _NOT_OS_ERRORS = (ValueError, termios.error)

_READ_SIZE = 4096
_LARGEST_QUEUE = 1 << 17  # bytes, more than any driver holds
_BUSY = "another program has it. Close the other coach, serial monitor or firmware uploader"
_FORBIDDEN = (
    "you may not use it. Join the group that owns it, as with "
    "`sudo usermod -aG dialout $USER` (`uucp` on Arch), then log in again"
)


class SerialPort(Port):
    """An Arduino resets when DTR rises. With `running`, the board is known to be up already."""

    def __init__(self, name: str, baud: int, running: bool = False) -> None:
        self._unsent = self._in_flight = b""
        with _as_os_error():
            self._serial = serial.Serial(None, baud, timeout=0, write_timeout=0, exclusive=True)
            self._serial.port = name
            if sys.platform == "win32":  # DTR fell when the last owner ended, so leave it low
                self._serial.dtr = not running
                self._serial.open()
            else:  # without HUPCL, DTR stays high however this process ends
                self._serial.open()
                attributes = termios.tcgetattr(self._serial.fileno())
                if attributes[2] & termios.HUPCL:
                    attributes[2] &= ~termios.HUPCL
                    termios.tcsetattr(self._serial.fileno(), termios.TCSANOW, attributes)

    @property
    def queued(self) -> int:
        return int(self._serial.out_waiting)

    def ready(self) -> bool:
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

    def read(self, now: float) -> bytes:
        return self._serial.read(_READ_SIZE)

    def discard(self) -> None:
        self._unsent = b""
        with _as_os_error():
            self._serial.reset_output_buffer()

    def probe(self, zeros: bytes) -> None:
        # A pseudo-terminal reports no queue, so it shows that it is blocked only when full.
        for _ in range(_LARGEST_QUEUE // max(len(zeros), 1)):
            if self.queued or not self.ready():
                return
            self.write(zeros)

    def close(self) -> None:
        with suppress(OSError):
            self._serial.close()


@contextmanager
def _as_os_error() -> Iterator[None]:
    """pyserial lets other errors through when a device goes away in mid-call."""
    try:
        yield
    except _NOT_OS_ERRORS as error:
        raise OSError(str(error)) from error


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
