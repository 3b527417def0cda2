"""The rules of the game."""

from pydantic import Field

from coach.settings.section import Section


class RuleSettings(Section):
    league: bool = False  # the official rules: a named keeper in the area, fouls, ball placement
    halves: int = Field(ge=1, le=2)
    half_duration: float = Field(gt=0, le=86400)
    stall_time: float = Field(ge=1, le=600)  # without progress, before a dropped ball
    lobs: bool = True
    stop_speed: float = Field(gt=0, le=6)
    stop_distance: float = Field(ge=0, le=2)  # kept from the ball at a stop or their restart
