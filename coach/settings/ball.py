"""How the ball moves on this carpet. The defaults are grSim's."""

from typing import Annotated

from pydantic import Field

from coach.settings.section import Section, Share

SlideDeceleration = Annotated[float, Field(ge=1e-6, le=50)]
RollDeceleration = Annotated[float, Field(ge=1e-6, le=5)]
RollRatio = Annotated[float, Field(gt=0, le=1)]


class BallSettings(Section):
    """A kicked ball slides, then rolls, slowing at a constant rate in each phase."""

    radius: float = Field(default=0.0215, ge=0.01, le=0.05)
    slide_deceleration: SlideDeceleration = 10.3
    roll_deceleration: RollDeceleration = 0.7
    roll_ratio: RollRatio = 0.71  # the share of the kick speed left when rolling starts
    bounce: Share = 0.5  # the share of a chip's vertical speed that each bounce keeps
    first_hop_ratio: Share = 0.71  # the share of its forward speed that the first bounce keeps
    # The shares of its approach speed with which it comes back.
    wall_bounce: Share = 0.6
    robot_bounce: Share = 0.3
