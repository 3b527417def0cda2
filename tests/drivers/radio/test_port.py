import errno
import os
from contextlib import closing

import pytest
from serial import SerialException

from coach.errors import CoachError, InputError
from drivers.radio.serial_port import SerialPort, open_error
from tests.drivers.link.stations import Driven

pty = pytest.importorskip("pty")


@pytest.fixture
def terminal():
    ours, theirs = pty.openpty()
    yield ours, os.ttyname(theirs)
    os.close(ours)
    os.close(theirs)


def test_a_missing_port_and_a_plain_file_are_wrong_input(tmp_path, settings):
    with pytest.raises(InputError, match=r"no such port.*\n(Ports found|No serial ports)"):
        Driven(tmp_path / "ttyUSB9", settings)
    (tmp_path / "notes").write_text("kept")
    with pytest.raises(InputError, match="no serial port"):
        Driven(tmp_path / "notes", settings)
    assert (tmp_path / "notes").read_text() == "kept"


def test_a_busy_port_names_the_fix(terminal, settings):
    with (
        closing(SerialPort(terminal[1], 115200)),
        pytest.raises(CoachError, match="another program"),
    ):
        Driven(terminal[1], settings)


@pytest.mark.parametrize(
    ("error", "fix"),
    [
        (SerialException(errno.EACCES, "could not open port"), "dialout"),
        (SerialException("could not open port 'COM6': PermissionError(13, ...)"), "another"),
        (SerialException("could not open port 'COM6': FileNotFoundError(2, ...)"), "no such"),
    ],
)
def test_refusals_that_a_test_cannot_provoke(error, fix):
    assert fix in str(open_error("COM6", error))


def test_a_full_port_does_not_block_and_finishes_its_frame_later(terminal):
    frame, written, received = b"D1,0499,1249,0000,1,0", 0, b""
    with closing(SerialPort(terminal[1], 115200)) as port:
        while port.ready():
            port.write(frame)
            written += 1
        while len(received) < written * len(frame):
            port.ready()
            received += os.read(terminal[0], 1024)
    assert received == frame * written
