"""The real sketches in simavr: a Mega as base station, wired to an Uno as the robot."""

import ctypes
import shutil
import subprocess
from math import sqrt
from pathlib import Path

import numpy as np

from coach.commands import Command

ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
BOOTLOADER, BOOTLOADER_START = ARDUINO / "bootloaders/stk500v2/stk500boot_v2_mega2560.hex", 0x3E000
AVAILABLE = all(map(shutil.which, ["cc", "avr-g++"])) and all(
    path.exists() for path in (BOOTLOADER, Path("/usr/include/simavr/sim_avr.h"))
)
NEEDS = "needs Debian's gcc, gcc-avr, avr-libc, arduino-core-avr and libsimavr-dev"

_CORE = "wiring.c wiring_digital.c wiring_analog.c hooks.c main.cpp Print.cpp HardwareSerial.cpp"
_CORE += " HardwareSerial0.cpp HardwareSerial1.cpp"
# The Uno's pins 3, 5, 6 and 9: the timer's control register and its bit, the compare register,
# and the port register and its bit. Then the port register and bit of pins 2, 4, 7 and 8.
_PORTB, _PORTD = 0x25, 0x2B
_SPEEDS = [(0xB0, 5, 0xB4, _PORTD, 3), (0x44, 5, 0x48, _PORTD, 5)]
_SPEEDS += [(0x44, 7, 0x47, _PORTD, 6), (0x80, 7, 0x88, _PORTB, 1)]
_DIRECTIONS = [(_PORTD, 2), (_PORTD, 4), (_PORTD, 7), (_PORTB, 0)]
_DRIBBLER, _KICKER, _CHIPPER = 2, 3, 4  # pins 10 to 12, on port B
_PULSE_PER_SPEED = 500


def run(*command, cwd):
    subprocess.run(list(map(str, command)), cwd=cwd, check=True)


def build_sketch(sketch, mcu, variant):
    """The flash memory's content. As in the Arduino IDE, a .ino is C++ with Arduino.h before it."""
    core = ARDUINO / "cores/arduino"
    flags = f"-mmcu={mcu} -DF_CPU=16000000L -DARDUINO=10807 -Os -ffunction-sections -fdata-sections"
    flags = [*flags.split(), f"-I{core}", f"-I{ARDUINO}/variants/{variant}"]
    (sketch / "sketch.cpp").write_text(f'#include <Arduino.h>\n#include "{sketch.name}.ino"\n')
    for sources, checks in (
        ([core / name for name in _CORE.split()], ["-w"]),
        (list(sketch.glob("*.c*")), ["-Wall", "-Wextra", "-Werror"]),
    ):
        for suffix, language in (
            (".c", ["-std=gnu11"]),
            (".cpp", ["-std=gnu++11", "-fno-exceptions"]),
        ):
            files = [source for source in sources if source.suffix == suffix]
            run("avr-gcc", *flags, *checks, *language, "-c", *files, cwd=sketch)
    run("avr-gcc", *flags, "-Wl,--gc-sections", *sketch.glob("*.o"), "-lm", "-o", "elf", cwd=sketch)
    run("avr-objcopy", "-O", "binary", "-R", ".eeprom", "elf", "flash", cwd=sketch)
    return (sketch / "flash").read_bytes()


class Firmware:
    """What `coach firmware` wrote to `folder`, compiled."""

    def __init__(self, folder):
        self.robot = build_sketch(folder / "robot", "atmega328p", "standard")
        station = build_sketch(folder / "base_station", "atmega2560", "mega")
        run("avr-objcopy", "-I", "ihex", "-O", "binary", BOOTLOADER, "boot", cwd=folder)
        self.station = station.ljust(BOOTLOADER_START, b"\xff") + (folder / "boot").read_bytes()
        source = Path(__file__).with_name("board.c")
        run("cc", "-O2", "-shared", "-fPIC", source, "-lsimavr", "-o", "board.so", cwd=folder)
        self.library = ctypes.CDLL(str(folder / "board.so"))
        self.library.board_new.restype = ctypes.c_void_p


class Board:
    """`board.peek(address)` calls `board_peek` in board.c, and so on."""

    def __init__(self, library, mcu, flash, start=0):
        self._library, self._buffer = library, ctypes.create_string_buffer(65536)
        self._board = ctypes.c_void_p(library.board_new(mcu.encode(), flash, len(flash), start))

    def __getattr__(self, name):
        return lambda *arguments: getattr(self._library, f"board_{name}")(self._board, *arguments)

    def send(self, uart, data):
        self.write(uart, data, len(data))

    def sent(self, uart):
        return ctypes.string_at(self._buffer, self.read(uart, self._buffer))

    def bit(self, address, bit):
        return self.peek(address) >> bit & 1


class Boards:
    """With `reset`, the Mega starts in its bootloader, as when its port has just been opened."""

    def __init__(self, firmware, wheels, reset=False):
        self.time, self._wheels = 0.0, wheels
        start = BOOTLOADER_START if reset else 0
        self.station = Board(firmware.library, "atmega2560", firmware.station, start)
        self.robot = Board(firmware.library, "atmega328p", firmware.robot)
        rims = [(-np.sin(angle), np.cos(angle), wheels.distance) for angle in wheels.angles]
        self._to_body = np.linalg.pinv(rims) * wheels.radius

    def run(self, seconds, from_coach=b"", on_air=b""):
        """Returns what the base station sent to the coach."""
        self.station.send(0, from_coach)
        self.robot.send(0, on_air)
        self.time += seconds
        assert self.station.run(ctypes.c_double(self.time))
        self.robot.send(0, self.station.sent(1))
        assert self.robot.run(ctypes.c_double(self.time))
        self.station.send(1, self.robot.sent(0))
        return self.station.sent(0)

    def wheel_speeds(self):
        """In rad/s, from the PWM and direction pins, for motors that follow them at once."""
        robot, speeds = self.robot, []
        for (timer, output, compare, *pin), direction in zip(_SPEEDS, _DIRECTIONS, strict=True):
            duty = robot.peek(compare) / 255 if robot.bit(timer, output) else robot.bit(*pin)
            speeds.append(duty * self._wheels.top_speed * (-1 if robot.bit(*direction) else 1))
        return speeds

    def command(self):
        """What the robot's pins make it do. A kick shows once."""
        flat, chip = (self.robot.take_pulse(pin) / _PULSE_PER_SPEED for pin in (_KICKER, _CHIPPER))
        speeds = (self._to_body @ self.wheel_speeds()).tolist()
        dribble = bool(self.robot.bit(_PORTB, _DRIBBLER))
        return Command(*speeds, flat + chip / sqrt(2), chip / sqrt(2), dribble)
