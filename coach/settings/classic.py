"""The figures of the classic strategy."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from coach.settings.section import Section

Chance = Annotated[float, Field(ge=0, le=1_000_000)]
Odds = tuple[Chance, Chance, Chance, Chance]


class PotentialSettings(Section):
    height: float = Field(default=0.3, gt=0, le=10)  # of a hill, against the target's pull of 1
    repulsion: float = Field(default=4, ge=0, le=20)  # k
    turning: float = Field(default=5, ge=0, le=20)
    repulsion_width: float = Field(default=0.08, gt=0, le=1)
    turning_width: float = Field(default=0.12, gt=0, le=1)
    slow_zone: float = Field(default=0.2, gt=0, le=3)
    crowded_zone: float = Field(default=0.3, ge=0, le=3)  # the field is dropped this near...
    crowded_speed: float = Field(default=0.3, gt=0, le=3)  # ...a target beside another robot


class DefenceOdds(Section):
    """The chances of DEF1 to DEF4, by the half that the ball is in."""

    our_half: Odds
    their_half: Odds

    @model_validator(mode="after")
    def _some_chance(self) -> Self:
        if not (any(self.our_half) and any(self.their_half)):
            raise ValueError("at least one defence needs a chance above 0")
        return self


class ClassicSettings(Section):
    shot_speed: float = Field(default=5, gt=0, le=10)
    lob_speed: float = Field(default=2.5, ge=2, le=6)  # upwards
    firm_extra: float = Field(default=1, ge=0, le=5)  # added to the kick curve's power
    through_extra: float = Field(default=0.3, ge=0, le=5)
    firm_radius: float = Field(default=0.15, ge=0, le=2)  # a receiver this near gets a firm pass
    potential: PotentialSettings = Field(default_factory=PotentialSettings)
    defensive: DefenceOdds
    normal: DefenceOdds
    offensive: DefenceOdds
