"""The rules of the game."""

from pydantic import Field

from coach.settings.section import Section


class RuleSettings(Section):
    league: bool = False  # the official rules: a named keeper in the area, fouls and cards
    halves: int = Field(ge=1, le=2)
    half_duration: float = Field(gt=0, le=86400)
    stall_time: float = Field(ge=1, le=600)  # without progress, before a dropped ball
    lobs: bool = True
    stop_speed: float = Field(gt=0, le=6)
    stop_distance: float = Field(ge=0, le=2)  # kept from the ball at a stop or their restart
    progress_distance: float = Field(default=0.25, gt=0, le=5)  # the ball's move that is progress
    prepare_time: float = Field(default=4, ge=0, le=60)  # longest wait for robots at a restart
    kickoff_time: float = Field(default=5, gt=0, le=60)  # then the ball is in play, kicked or not
    free_kick_time: float = Field(default=5, gt=0, le=60)  # likewise
    aimless_kick: bool = False  # a kick from one's own half over their goal line is taken back
    placement: bool = False  # teams bring the ball to free kicks and dropped balls themselves
    controller_timeout: float = Field(default=1, ge=0.1, le=60)  # its silence, before a halt

    @property
    def match_duration(self) -> float:
        return self.halves * self.half_duration
