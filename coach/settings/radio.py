"""The radio."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from coach.commands import Command
from coach.settings.section import ANY_CASE, RobotId, Section

RadioId = Annotated[int, Field(ge=0, le=255)]
Axis = Annotated[Literal["forward", "-forward", "left", "-left", "turn", "-turn"], ANY_CASE]
Axes = tuple[Axis, Axis, Axis]


class Correction(Section):
    """Makes up for how one real robot is built. `coach doctor --move` finds the values."""

    axes: Axes = ("forward", "left", "turn")  # what goes in each of a frame's three speeds
    speed_scale: float = Field(default=1, ge=0.25, le=4)  # its true speed over the one sent
    turn_scale: float = Field(default=1, ge=0.25, le=4)
    heading_offset: float = Field(default=0, ge=-3.15, le=3.15)  # added to vision's heading

    @field_validator("axes")
    @classmethod
    def _each_once(cls, axes: Axes) -> Axes:
        if len({axis.lstrip("-") for axis in axes}) < len(axes):
            raise ValueError("forward, left and turn must each stand once")
        return axes

    def apply(self, command: Command) -> Command:
        """What to send, for the robot to do as `command` says."""
        forward, left, turn = (
            (-1 if axis[0] == "-" else 1)
            * getattr(command, axis.lstrip("-"))
            / (self.turn_scale if axis.endswith("turn") else self.speed_scale)
            for axis in self.axes
        )
        return command._replace(forward=forward, left=left, turn=turn)


class RadioSettings(Section):
    codec: Annotated[Literal["packet", "ascii"], ANY_CASE] = "packet"
    codec_file: str = ""  # "my_radio.py:MyCodec", used in place of `codec`
    port: str = ""  # the team's own radio; empty is the one given by --serial
    baud: int = Field(default=115200, ge=1200, le=12_000_000)  # always 8N1
    boot_time: float = Field(default=2, ge=0, le=20)  # silence after a serial port is opened
    ids: dict[RobotId, RadioId] = Field(default_factory=dict)  # vision's id to the radio's
    copies: int = Field(default=1, ge=1, le=10)  # of each command, while the wire has room
    full_speed: float = Field(default=1, gt=0, le=10)  # `ascii`: the m/s that 999 stands for
    full_turn_rate: float = Field(default=1, gt=0, le=50)  # `ascii`: the rad/s likewise
    low_battery: float = Field(default=0, ge=0, le=60)  # volts below which to warn; 0 never does
    corrections: dict[RobotId, Correction] = Field(default_factory=dict)  # by vision's id

    @property
    def codec_name(self) -> str:
        return self.codec_file or self.codec
