"""The serial radio."""

from typing import Annotated, Literal

from pydantic import Field

from coach.settings.section import RobotId, Section

RadioId = Annotated[int, Field(ge=0, le=255)]


class RadioSettings(Section):
    codec: Literal["packet", "ascii"] = "packet"
    codec_file: str = ""  # "my_radio.py:MyCodec", used in place of `codec`
    port: str = ""  # the team's own radio; empty is the one given by --serial
    baud: int = Field(default=115200, ge=1200, le=12_000_000)  # always 8N1
    ids: dict[RobotId, RadioId] = Field(default_factory=dict)  # vision's id to the radio's
    copies: int = Field(default=1, ge=1, le=10)  # of each command, while the wire has room
    full_speed: float = Field(default=1, gt=0, le=10)  # `ascii`: the m/s that 999 stands for
    full_turn_rate: float = Field(default=1, gt=0, le=50)  # `ascii`: the rad/s likewise
    low_battery: float = Field(default=0, ge=0, le=60)  # volts below which to warn; 0 never does
