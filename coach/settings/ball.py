"""How the ball moves on this carpet."""

from pydantic import Field

from coach.settings.section import Section, Share


class BallSettings(Section):
    """A kicked ball slides, then rolls, slowing at a constant rate in each phase."""

    radius: float = Field(ge=0.01, le=0.05)
    slide_deceleration: float = Field(ge=1e-6, le=50)
    roll_deceleration: float = Field(ge=1e-6, le=5)
    roll_ratio: float = Field(gt=0, le=1)  # the share of the kick speed left when rolling starts
    bounce: Share = 0.5  # the share of a chip's vertical speed that each bounce keeps
    first_hop_ratio: Share = 0.71  # the share of its forward speed that the first bounce keeps
