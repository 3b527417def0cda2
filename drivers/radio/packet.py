"""The `packet` codec: COBS frames with a CRC and a sequence number. See docs/radio.md."""

import struct
from binascii import crc_hqx
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from cobs import cobs

from coach.codec import Abilities, Codec, Reply
from coach.commands import Command
from coach.model.geometry import clamp
from coach.settings.radio import RadioSettings
from coach.teams import Team

_COMMAND = struct.Struct("<BBBhhhHB")  # header, id, sequence, forward, left, turn, kick, chip
_REPLY = struct.Struct("<BBBHB")  # header, id, sequence, battery, charge
# The header's high half is the kind of frame, and so also its version. Bit 0 is a flag.
_COMMAND_KIND, _REPLY_KIND = 0x10, 0x20
_CHIP_UNITS = 25  # to 1 m/s
_YELLOW_IDS = 16
_LONGEST_FRAME = 64


class PacketCodec(Codec):
    after_cut = b""  # the next frame makes it too long; a 00 could complete it

    def __init__(self, radio: RadioSettings) -> None:
        super().__init__(radio)
        self._sent: Counter[int] = Counter()
        self._heard: dict[int, int] = {}
        self._unfinished = {_COMMAND_KIND: b"", _REPLY_KIND: b""}

    def abilities(self) -> Abilities:
        return Abilities(max_speed=32.767, max_turn_rate=32.767, max_kick=255 / _CHIP_UNITS)

    def default_id(self, team: Team, robot_id: int) -> int:
        return robot_id + (_YELLOW_IDS if team is Team.YELLOW else 0)

    def encode(self, radio_id: int, command: Command) -> bytes:
        sequence = self._sent[radio_id] % 256
        self._sent[radio_id] += 1
        speeds = [_whole(speed * 1000, -32767, 32767) for speed in command.speeds]
        kick = _whole(command.kick * 1000, 0, 65535)
        chip = _whole(command.chip * _CHIP_UNITS, 0, 255)
        header = _COMMAND_KIND | command.dribble
        return _frame(_COMMAND.pack(header, radio_id, sequence, *speeds, kick, chip))

    def decode_commands(self, data: bytes) -> list[tuple[int, Command]]:
        commands = []
        for header, radio_id, sequence, *speeds, chip in self._read(data, _COMMAND_KIND, _COMMAND):
            self._heard[radio_id] = sequence
            forward, left, turn, kick = (speed / 1000 for speed in speeds)
            command = Command(forward, left, turn, kick, chip / _CHIP_UNITS, bool(header & 1))
            commands.append((radio_id, command))
        return commands

    def encode_reply(self, reply: Reply) -> bytes:
        header = _REPLY_KIND | bool(reply.has_ball)
        battery = _whole((reply.battery or 0) * 1000, 0, 65535)
        charge = 255 if reply.charge is None else _whole(reply.charge * 100, 0, 100)
        sequence = self._heard.get(reply.radio_id, 0)
        return _frame(_REPLY.pack(header, reply.radio_id, sequence, battery, charge))

    def decode_replies(self, data: bytes) -> list[Reply]:
        return [
            Reply(
                radio_id,
                battery / 1000 if battery else None,
                bool(header & 1),
                charge / 100 if charge <= 100 else None,
                sequence,
            )
            for header, radio_id, sequence, battery, charge in self._read(data, _REPLY_KIND, _REPLY)
        ]

    def _read(self, data: bytes, kind: int, layout: struct.Struct) -> Iterator[tuple[int, ...]]:
        *frames, rest = (self._unfinished[kind] + data).split(b"\0")
        self._unfinished[kind] = rest[-_LONGEST_FRAME:]
        for frame in frames:
            with suppress(cobs.DecodeError):
                checked = cobs.decode(frame)
                body, crc = checked[:-2], checked[-2:]
                if len(body) == layout.size and body[0] & 0xF0 == kind and crc == _crc(body):
                    yield layout.unpack(body)


def _whole(value: float, low: int, high: int) -> int:
    """Towards zero, so that no limit is passed; 569.9999999 is still 570."""
    return int(clamp(round(value, 6), low, high))


def _crc(body: bytes) -> bytes:
    return crc_hqx(body, 0xFFFF).to_bytes(2, "little")


def _frame(body: bytes) -> bytes:
    return bytes(cobs.encode(body + _crc(body))) + b"\0"
