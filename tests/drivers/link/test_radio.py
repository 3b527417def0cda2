"""Whether the stop arrives: the radio transmitter on simulated time."""

import socket
from select import select

import pytest
import serial

from coach.codec import Reply
from coach.commands import STOP, Command
from coach.errors import InputError
from drivers.link import radio
from drivers.link.messages import LinkReport
from drivers.radio.codecs import load_codec
from drivers.radio.port import Port
from tests.drivers.link.stations import Driven, Terminal, UdpStation

termios = pytest.importorskip("termios")

FAST = Command(0.5, -0.25, 0.75, kick=3)
USERS_CODECS = """
import struct
from coach.codec import Codec
from coach.commands import Command

class Lines(Codec):
    after_cut = b"?\\n"
    rest = b""

    def encode(self, radio_id, command):
        return b"%d %.2f %.2f %.2f %.1f\\n" % (radio_id, *command[:4])

    def decode_commands(self, data):
        *lines, self.rest = (self.rest + data).split(b"\\n")
        rows = [line.split() for line in lines if b"?" not in line]
        return [(int(row[0]), Command(*map(float, row[1:]))) for row in rows]

class Bare(Codec):
    "With no delimiter and no checksum, one lost byte would garble all that follows."
    rest = b""

    def encode(self, radio_id, command):
        return struct.pack("<B4f", radio_id, *command[:4])

    def decode_commands(self, data):
        data = self.rest + data
        end = len(data) // 17 * 17
        self.rest = data[end:]
        return [(key, Command(*rest)) for key, *rest in struct.iter_unpack("<B4f", data[:end])]
"""


class Uart(Port):
    """A driver that reports its queue, and whose wire moves only when the test says so."""

    def __init__(self):
        self.queue = b""

    queued = property(lambda self: len(self.queue))

    def ready(self):
        return True

    def write(self, frames):
        self.queue += frames

    def read(self, now):
        return b""

    def discard(self):
        self.queue = b""

    close = discard

    def transmit(self, count=10_000):
        sent, self.queue = self.queue[:count], self.queue[count:]
        return sent


@pytest.fixture
def uart(monkeypatch):
    port = Uart()
    monkeypatch.setattr(radio, "SerialPort", lambda *_: port)
    return port


@pytest.fixture
def with_codec(settings, tmp_path):
    (tmp_path / "codecs.py").write_text(USERS_CODECS)

    def changed(name):
        keys = {"codec_file": f"{tmp_path}/codecs.py:{name}"} if name.istitle() else {"codec": name}
        return settings.overridden({"radio": keys | {"boot_time": 0}})

    return changed


@pytest.mark.parametrize("codec", ["packet", "ascii", "Lines"])
def test_a_halt_discards_the_queue_wherever_that_cuts_a_frame(uart, with_codec, codec):
    settings = with_codec(codec)
    driven, robots = Driven("radio", settings), load_codec(settings.blue.radio)
    for cut in range(45):
        driven.run(ticks=2, after=lambda: robots.decode_commands(uart.transmit()))
        driven.run(FAST)
        robots.decode_commands(uart.transmit(cut))
        driven.run(STOP)
        assert set(robots.decode_commands(uart.transmit())) == {(0, STOP), (1, STOP)}


def test_no_frame_is_cut_for_a_codec_that_does_not_say_it_may_be(uart, with_codec):
    settings = with_codec("Bare")
    driven, robots = Driven("radio", settings), load_codec(settings.blue.radio)
    driven.run(FAST)
    heard = robots.decode_commands(uart.transmit(20))
    driven.run(FAST, ticks=30)
    assert "takes no more bytes" in driven.fault
    assert uart.queued <= 11520 / 60  # one tick of the wire
    heard += robots.decode_commands(uart.transmit())
    driven.run(STOP)
    heard += robots.decode_commands(uart.transmit())
    assert {command for _, command in heard} == {FAST, STOP}
    assert set(heard[-2:]) == {(0, STOP), (1, STOP)}


@pytest.mark.parametrize("codec", ["packet", "ascii", "Lines"])
def test_a_blocked_port_keeps_only_zeros_and_is_a_fault_until_it_clears(uart, with_codec, codec):
    settings = with_codec(codec)
    driven, robots = Driven("radio", settings), load_codec(settings.blue.radio)
    driven.run(FAST)
    robots.decode_commands(uart.transmit(12))
    driven.run(FAST, ticks=25)
    for _ in range(100):
        assert "takes no more bytes" in driven.fault
        driven.run(FAST)
    assert set(robots.decode_commands(uart.transmit())) == {(0, STOP), (1, STOP)}
    driven.run(STOP)
    assert not driven.fault


def test_a_blocked_pseudo_terminal_is_emptied_as_far_as_it_can_be(opened, with_codec, tmp_path):
    settings, terminal = with_codec("packet"), opened(Terminal(tmp_path / "radio"))
    driven = opened(Driven(terminal.path, settings))
    driven.run(FAST, ticks=5000)
    assert "takes no more bytes" in driven.fault
    heard = [
        command for _, command in load_codec(settings.blue.radio).decode_commands(terminal.read())
    ]
    assert set(heard[4096 // 16 :]) == {STOP}  # the far side's own buffer is out of reach
    driven.run(STOP)
    assert not driven.fault


def test_a_board_gets_silence_to_boot_after_each_plugging_in(opened, settings, tmp_path):
    terminal = opened(Terminal(tmp_path / "radio"))
    driven = opened(Driven(terminal.path, settings))
    for _ in range(2):
        driven.run(FAST, ticks=90)
        assert ("is starting" in driven.fault, terminal.read()) == (True, b"")
        driven.run(STOP, ticks=32)
        heard = load_codec(settings.blue.radio).decode_commands(terminal.read())
        assert (driven.fault, set(heard)) == ("", {(0, STOP), (1, STOP)})
        terminal.close()
        driven.run(FAST, ticks=40)
        assert "is unplugged" in driven.fault
        terminal.plug_in()
        while "is unplugged" in driven.fault:
            driven.run(FAST)


def test_a_new_link_resets_no_board_and_waits_only_for_one_that_was_booting(
    opened, settings, tmp_path
):
    terminal = opened(Terminal(tmp_path / "radio"))
    attributes = termios.tcgetattr(terminal.far)
    attributes[2] |= termios.HUPCL  # as on a real port: closing it drops DTR
    termios.tcsetattr(terminal.far, termios.TCSANOW, attributes)
    first = Driven(terminal.path, settings)
    assert not termios.tcgetattr(terminal.far)[2] & termios.HUPCL
    booting = first.report
    first.close()
    for replaced, silent in ((booting, True), (LinkReport(), False)):
        successor = Driven(terminal.path, settings, replaced)
        successor.run(STOP)
        successor.close()
        assert (terminal.read() == b"") == silent


@pytest.mark.parametrize(
    "call", ["_reconfigure_port", "_reset_input_buffer", "reset_output_buffer"]
)
def test_a_plug_that_is_pulled_in_mid_call_is_only_unplugged(
    opened, with_codec, tmp_path, monkeypatch, call
):
    def pulled(*_, **__):
        raise termios.error(5, "Input/output error")

    terminal = opened(Terminal(tmp_path / "radio"))
    with monkeypatch.context() as patch:
        patch.setattr(serial.Serial, call, pulled)
        driven = opened(Driven(terminal.path, with_codec("packet"), LinkReport()))
        driven.run(STOP, ticks=10)
        assert "is unplugged" in driven.fault
    driven.run(STOP, ticks=40)
    assert (driven.fault, bool(terminal.read())) == ("", True)


def test_replies_are_read_between_ticks_and_carry_their_time(opened, with_codec, tmp_path):
    settings, terminal = with_codec("packet"), opened(Terminal(tmp_path / "radio"))
    driven, robots = opened(Driven(terminal.path, settings)), load_codec(settings.blue.radio)
    terminal.write(b"noise\0" + b"".join(robots.encode_reply(Reply(n, 15, True)) for n in (1, 9)))
    select([terminal.far], [], [], 10)
    assert driven.transmitter.poll(200.0) <= 200.005
    assert driven.report.replies == (("blue1", Reply(1, 15, True, None, 0, received=200.0)),)


def answer(station, robots):
    for radio_id, _ in robots.decode_commands(station.read()):
        station.write(robots.encode_reply(Reply(radio_id, 15)))


def test_a_station_on_the_network_gets_whole_frames_at_once(opened, settings):
    station = opened(UdpStation())
    driven = opened(Driven(station.path, settings))
    driven.run(FAST, ticks=300, after=station.read)
    assert not driven.fault  # it has never replied, and need not
    for datagram in station.datagrams:
        assert set(load_codec(settings.blue.radio).decode_commands(datagram)) == {
            (0, FAST),
            (1, FAST),
        }


def test_a_station_that_stops_replying_counts_as_unplugged(opened, settings):
    station, robots = opened(UdpStation()), load_codec(settings.blue.radio)
    driven = opened(Driven(station.path, settings))
    driven.run(FAST, ticks=20, after=lambda: answer(station, robots))
    assert (driven.fault, dict(driven.report.replies)["blue0"].battery) == ("", 15)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stranger:
        forged = robots.encode_reply(Reply(0, 15))
        driven.run(FAST, ticks=32, after=lambda: stranger.sendto(forged, station.coach))
    assert "counts as unplugged" in driven.fault
    station.read()
    driven.run(FAST)
    assert set(robots.decode_commands(station.read())) == {(0, STOP), (1, STOP)}
    driven.run(STOP, after=lambda: answer(station, robots))
    assert not driven.fault


def test_a_radio_that_holds_commands_back_is_a_fault_until_it_has_caught_up(opened, settings):
    station, robots = opened(UdpStation()), load_codec(settings.blue.radio)
    driven, buffer = opened(Driven(station.path, settings)), bytearray()

    def transmit(count):
        buffer.extend(station.read())
        for radio_id, _ in robots.decode_commands(bytes(buffer[:count])):
            station.write(robots.encode_reply(Reply(radio_id)))
        del buffer[:count]

    driven.run(FAST, ticks=600, after=lambda: transmit(64))
    driven.run(FAST, ticks=30, after=lambda: transmit(16))  # half of what is needed
    assert not driven.fault
    driven.run(FAST, ticks=20, after=lambda: transmit(16))
    assert "delays commands" in driven.fault
    driven.run(STOP, ticks=60, after=lambda: transmit(64))
    assert not driven.fault


@pytest.mark.parametrize(
    "numbering", [lambda tick: 0, lambda tick: min(tick, 20), lambda tick: tick + 99]
)
def test_a_robot_that_echoes_no_new_numbers_is_no_sign_of_delay(opened, settings, numbering):
    station, robots = opened(UdpStation()), load_codec(settings.blue.radio)
    driven = opened(Driven(station.path, settings))
    for tick in range(600):
        driven.run(FAST, after=station.read)
        robots._heard[0] = numbering(tick) % 256
        station.write(robots.encode_reply(Reply(0)))
        assert not driven.fault


def test_a_station_that_replies_once_a_second_is_not_unplugged(opened, settings):
    station = opened(UdpStation())
    driven = opened(Driven(station.path, settings))
    for _ in range(15):
        driven.run(FAST, ticks=60, after=station.read)
        assert not driven.fault
        station.write(b"")


def test_a_station_that_refuses_is_a_fault_until_it_is_back(opened, settings):
    station = UdpStation()
    station.close()
    driven = opened(Driven(station.path, settings))
    driven.run(STOP, ticks=2)
    assert "cannot be reached" in driven.fault
    station = opened(UdpStation(station.port))
    driven.run(STOP, ticks=100)
    assert (driven.fault, bool(station.read())) == ("", True)


@pytest.mark.parametrize(
    "name",
    [
        "udp://127.0.0.1",
        "udp://:5",
        "udp://127.0.0.1:0",
        "udp://127.0.0.1:70000",
        "tcp://127.0.0.1:5",
    ],
)
def test_a_malformed_address_is_refused(settings, name):
    with pytest.raises(InputError, match="udp://HOST:PORT"):
        Driven(name, settings)
