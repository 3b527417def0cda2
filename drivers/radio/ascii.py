"""The `ascii` codec: `D<id>,<forward>,<left>,<turn>,<dribbler>,<kick>`. See docs/radio.md."""

import re

from coach.codec import Abilities, Codec
from coach.commands import Command
from coach.model.geometry import clamp
from coach.settings.radio import RadioSettings

_FULL_SCALE = 999
_DEAD_BAND = 20
_MAX_KICK = 9
_FRAME = re.compile(rb"D(\d{1,3}),([01]\d{3}),([01]\d{3}),([01]\d{3}),([01]),(\d)")
_LONGEST_FRAME = 23


class AsciiCodec(Codec):
    after_cut = b""  # the next frame's D is enough

    def __init__(self, radio: RadioSettings) -> None:
        super().__init__(radio)
        self._scales = radio.full_speed, radio.full_speed, radio.full_turn_rate
        self._unfinished = b""

    def abilities(self) -> Abilities:
        radio = self.radio
        return Abilities(radio.full_speed, radio.full_turn_rate, _MAX_KICK, 1.0, chip=False)

    def encode(self, radio_id: int, command: Command) -> bytes:
        speeds = ",".join(map(_digits, command.speeds, self._scales))
        kick = int(clamp(round(command.kick, 6), 0, _MAX_KICK))
        return f"D{radio_id},{speeds},{command.dribble:d},{kick}".encode("ascii")

    def decode_commands(self, data: bytes) -> list[tuple[int, Command]]:
        stream, commands, end = self._unfinished + data, [], 0
        for frame in _FRAME.finditer(stream):
            radio_id, *speeds, dribble, kick = map(int, frame.groups())
            forward, left, turn = map(_speed, speeds, self._scales)
            commands.append((radio_id, Command(forward, left, turn, kick, 0.0, bool(dribble))))
            end = frame.end()
        self._unfinished = stream[end:][-_LONGEST_FRAME:]
        return commands


def _digits(speed: float, full: float) -> str:
    size = int(min(abs(speed) / full, 1.0) * _FULL_SCALE)
    return "0000" if size < _DEAD_BAND else f"{speed < 0:d}{size:03}"


def _speed(digits: int, full: float) -> float:
    negative, size = divmod(digits, 1000)
    return (-size if negative else size) * full / _FULL_SCALE
