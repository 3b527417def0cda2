"""The class that every radio codec derives from, built-in or a user's."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from math import ceil, inf
from types import MappingProxyType
from typing import Any, NamedTuple

from coach.commands import Command
from coach.errors import InputError
from coach.settings import TeamSettings
from coach.settings.radio import RadioSettings
from coach.settings.section import Section
from coach.settings.wheels import Wheels
from coach.teams import Team


class Abilities(NamedTuple):
    """What a frame can express."""

    max_speed: float = inf
    max_turn_rate: float = inf
    max_kick: float = inf
    kick_step: float = 0.0  # 0: any speed
    chip: bool = True
    dribbler: bool = True

    def narrow(self, team: TeamSettings) -> dict[str, dict[str, Any]]:
        """The settings that hold a team, and so its strategy, to these abilities."""
        drive = {"max_speed": self.max_speed, "max_turn_rate": self.max_turn_rate}
        robots = _capped(team.robots, drive | {"dribbler": self.dribbler})
        kick = _capped(team.kick, {"max_power": self.max_kick, "chip": self.chip})
        if step := self.kick_step:
            kick["step"] = step * max(ceil(team.kick.step / step - 1e-9), 1)
        return {"robots": robots, "kick": kick}


def _capped(section: Section, caps: dict[str, Any]) -> dict[str, Any]:
    """The keys that must be lowered to their caps, those of single robots included."""
    changes = {key: cap for key, cap in caps.items() if (getattr(section, key) or 0) > cap}
    if per_robot := getattr(section, "per_robot", None):
        changes["per_robot"] = {number: _capped(own, caps) for number, own in per_robot.items()}
    return changes


class Reply(NamedTuple):
    """What a robot says about itself. None where it does not say."""

    radio_id: int
    battery: float | None = None  # volts
    has_ball: bool | None = None
    charge: float | None = None  # of the kicker, from 0 to 1
    sequence: int | None = None  # of the last frame it got: its frames count from 0, modulo 256
    received: float = -inf  # set by the link, on the clock of the tick's `now`


class Codec(ABC):
    """Commands to bytes, for one port. Only `encode` must be written."""

    # Bytes that make robots drop a frame that was cut short. With None, no frame is ever cut,
    # and so a halt cannot discard the commands that the port's driver has already taken.
    after_cut: bytes | None = None
    wheels: Mapping[int, Wheels] = MappingProxyType({})  # by radio id, set once it is created

    def __init__(self, radio: RadioSettings) -> None:
        self.radio = radio

    @abstractmethod
    def encode(self, radio_id: int, command: Command) -> bytes:
        """One whole frame. The command is finite and within `abilities`."""

    def abilities(self) -> Abilities:
        return Abilities()

    def default_id(self, team: Team, robot_id: int) -> int:
        """The radio id of a robot that `radio.ids` does not name."""
        return robot_id

    def wheel_speeds(self, radio_id: int, command: Command) -> tuple[float, ...]:
        """For `encode`: the rad/s of each of a robot's wheels, as the settings describe them."""
        return self.wheels.get(radio_id, Wheels()).speeds(command)

    def decode_replies(self, data: bytes) -> list[Reply]:
        """The replies that these bytes complete. Bytes come in pieces of any size."""
        return []

    def decode_commands(self, data: bytes) -> list[tuple[int, Command]]:
        """The robots' side, for `coach sim`: each radio id and command these bytes complete."""
        raise InputError(f"{type(self).__name__} needs a decode_commands method to be simulated")

    def encode_reply(self, reply: Reply) -> bytes:
        """The robots' side, for `coach sim`. Empty if robots do not reply."""
        return b""
