"""The C library, built with sanitizers as `coach firmware` writes it, against the Python codec."""

import shutil
import subprocess
from functools import cache
from math import pi
from pathlib import Path
from random import Random

import pytest

from coach.codec import Reply
from coach.commands import STOP, Command
from coach.settings.radio import RadioSettings
from coach.teams import Team
from drivers.radio.firmware import write_firmware
from drivers.radio.packet import PacketCodec, _frame

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler, `cc`")

FLAGS = "-std=c99 -Wall -Wextra -Wconversion -Wpedantic -Werror -g"
FLAGS += " -fsanitize=address,undefined -fno-sanitize-recover=all"
ID, STILL = 7, [0.0] * 7
KICK, DRIVE = Command(kick=3, chip=1), Command(0.5, dribble=True)
NO_SENSOR, ABSENT, PRESENT = range(3)
WHEELS = {
    "four": {"top_speed": 60},
    "three": {"angles": [pi / 3, pi, -pi / 3], "radius": 0.04, "distance": 0.07, "top_speed": 25},
}


@pytest.fixture(scope="module")
def build(settings, tmp_path_factory):
    @cache
    def built(kind="four"):
        folder = tmp_path_factory.mktemp(kind)
        own = settings.overridden(
            {"robots": {"wheels": WHEELS[kind]}, "blue": {"radio": {"ids": {0: ID}}}}
        )
        write_firmware(folder, own, Team.BLUE)
        sources = [Path(__file__).with_name("library_driver.c"), *folder.glob("robot/*.c")]
        subprocess.run(
            ["cc", *FLAGS.split(), "-Irobot", *sources, "-o", "run"], cwd=folder, check=True
        )
        return Robot(folder / "run", own.blue.robots.wheels)

    return built


class Robot:
    def __init__(self, program, wheels):
        self.program, self.wheels = program, wheels

    def run(self, *requests):
        """Bytes are received, a number is an update at that time, and a tuple sets the sensors."""
        lines = []
        for request in requests:
            if isinstance(request, bytes):
                lines += [f"b {byte}" for byte in request]
            elif isinstance(request, tuple):
                lines.append("s {} {} {}".format(*request))
            else:
                lines.append(f"t {request % 2**32} u")
        done = subprocess.run(
            self.program,
            input="\n".join(lines),
            env={"ASAN_OPTIONS": "detect_leaks=0"},  # there is no heap, and the check is slow
            capture_output=True,
            text=True,
        )
        assert (done.returncode, done.stderr) == (0, "")
        self.rows = [line.split() for line in done.stdout.splitlines()]
        return [list(map(float, row)) for row in self.printed("outputs")]

    def printed(self, label):
        return [row[1:] for row in self.rows if row[0] == label]

    def kicks(self, *requests):
        return [outputs[5] > 0 for outputs in self.run(*requests)]


def codec():
    return PacketCodec(RadioSettings())


def frame(command, sequence=0, radio_id=ID):
    sender = codec()
    return [sender.encode(radio_id, command) for _ in range(sequence + 1)][-1]


def any_command(random, size=33):
    speeds = (random.choice((0, random.uniform(-size, size))) for _ in range(3))
    return Command(*speeds, random.uniform(0, 66), random.uniform(0, 11), random.random() < 0.5)


def damaged(data, random):
    at, noise = random.randrange(len(data)), random.randbytes(random.choice((1, 3, 20, 300)))
    flipped = bytes([data[at] ^ 1 << random.randrange(8)])
    wrong_kind_or_size = _frame(random.randbytes(random.randrange(20)))
    return random.choice(
        [data[:at], data[at:], noise, wrong_kind_or_size, bytes(at), b"\xff" * 256 + data]
        + [data[:at] + middle + data[at + 1 :] for middle in (b"", b"\0", flipped, noise)]
    )


@pytest.mark.parametrize("damage", [0, 0.2, 0.8])
def test_it_reads_what_the_python_codec_reads(build, damage):
    random, sender, robot = Random(damage), codec(), build()
    frames = [sender.encode(random.randrange(256), any_command(random)) for _ in range(3000)]
    stream = b"".join(damaged(f, random) if random.random() < damage else f for f in frames)
    robot.run(stream)
    wanted = [
        [key, *(round(value * 1000) for value in command[:5]), command.dribble]
        for key, command in codec().decode_commands(stream)
    ]
    assert [list(map(int, row)) for row in robot.printed("command")] == wanted
    assert len(wanted) >= 3000 * (1 - damage) ** 2
    passed_on = [bytes.fromhex(row[0]) for row in robot.printed("frame")]
    assert codec().decode_commands(b"".join(passed_on)) == codec().decode_commands(stream)


def test_its_replies_are_the_python_codecs(build):
    random, sender, robot, requests, wanted = Random(1), codec(), build(), [], []
    for _ in range(600):
        ball, charge = random.randrange(3), random.choice((0, 255, random.randrange(101)))
        battery = random.choice((0, 256, random.randrange(65536)))
        requests += [(ball, battery, charge), sender.encode(ID, STOP), sender.encode(ID + 1, STOP)]
        sender.decode_commands(requests[-2])
        reply = Reply(ID, battery / 1000, ball == PRESENT, None if charge == 255 else charge / 100)
        wanted.append([sender.encode_reply(reply).hex()])
    robot.run(*requests)
    assert robot.printed("reply") == wanted


@pytest.mark.parametrize("kind", WHEELS)
def test_its_wheel_speeds_are_those_of_the_settings(build, kind):
    random, robot = Random(2), build(kind)
    frames = [frame(any_command(random, random.choice((0.5, 2, 33)))) for _ in range(200)]
    outputs = robot.run(*(request for data in frames for request in (data, 0)))
    for got, (_, command) in zip(outputs, codec().decode_commands(b"".join(frames)), strict=True):
        assert got[:4] == pytest.approx([*robot.wheels.speeds(command), 0][:4], abs=0.01)


@pytest.mark.parametrize("start", [0, 5000, 2**32 - 100])
def test_it_starts_stopped_and_stops_a_quarter_second_after_its_last_frame(build, start):
    others = frame(DRIVE, radio_id=ID + 1) + frame(DRIVE)[1:]
    before, _, moving, stopped, wrapped = build().run(
        start, frame(DRIVE), start + 200, others, start + 249, start + 250, start + 2**32
    )
    assert (moving[0] != 0, moving[4]) == (True, 1)
    assert before == stopped == wrapped == STILL


def test_it_obeys_any_sequence_number_and_zeros_above_all(build):
    steps = [(DRIVE, 200), (STOP, 200), (DRIVE, 3), (STOP, 2), (DRIVE, 2), (STOP, 255)]
    outputs = build().run(*(request for step in steps for request in (frame(*step), 0)))
    assert [row == STILL for row in outputs] == [command == STOP for command, _ in steps]


def test_a_frame_that_is_cut_short_is_no_motion_and_takes_one_frame_with_it_at_most(build):
    for_each_cut = [(frame(DRIVE)[:cut] + frame(STOP), 0, frame(STOP)) for cut in range(16)]
    robot = build()
    assert robot.run(*(request for step in for_each_cut for request in step)) == [STILL] * 16
    assert len(robot.printed("reply")) == 17


def test_it_never_fires_twice_for_a_copy(build):
    robot, kick = build(), frame(KICK, 5)
    assert robot.run(kick, 0)[0][5:] == [3, 1]
    stuck = [request for now in range(0, 5000, 100) for request in (kick, now)]
    assert sum(robot.kicks(*stuck)) == 1
    assert robot.kicks(kick, 0, frame(STOP, 6), 300, kick, 310) == [True, False, False]
    assert robot.kicks(kick, 0, frame(STOP, 130), 2000, kick, 2001) == [True, False, True]


def test_a_repeated_kick_waits_for_the_recharge_the_ball_and_the_charge(build):
    robot = build()
    assert robot.kicks(frame(KICK), 0, frame(KICK, 1), 199, 200) == [True, False, True]
    sensors = (ABSENT, 0, 100), 0, (PRESENT, 0, 50), 1, (PRESENT, 0, 100), 2
    assert robot.kicks(frame(KICK), *sensors) == [False, False, True]
    assert robot.kicks((ABSENT, 0, 100), frame(KICK), 0, (PRESENT, 0, 100), 250) == [False] * 2
    assert robot.kicks(frame(KICK), frame(STOP, 1), 0) == [False]
