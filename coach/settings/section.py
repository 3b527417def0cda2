"""The base of every table in a settings file."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

RobotId = Annotated[int, Field(ge=0, le=15)]
Share = Annotated[float, Field(ge=0, le=1)]
Port = Annotated[int, Field(ge=0, le=65535)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)
