"""What the coach believes away from grSim, until it is told, or learns, better."""

from math import pi

from coach.settings import Settings, merge
from coach.teams import Team

# As leading teams report them for a small field.
_BALL = {"slide_deceleration": 3.0, "roll_ratio": 0.64, "first_hop_ratio": 0.75}
_TEAM = {
    "kick": {"rebound": 0.55, "slide": 0.35, "carry": 1.0, "chip_angle": pi / 4},
    "robots": {"dribbler_grip": 6.0, "catch_speed": 3.5},
}
# Robots that may be real or another simulator's, whose kickers absorb more.
_UNKNOWN_TEAM = merge(_TEAM, {"kick": {"rebound": 0.35, "slide": 0.45}})


def for_real_robots(settings: Settings) -> Settings:
    """The settings with a real robot's physics in place of grSim's. Stated keys stay."""
    real = {"ball": _BALL} | {team.value: _TEAM for team in Team}
    return Settings.model_validate(merge(real, settings.stated))


def for_unknown_robots(settings: Settings) -> Settings:
    """The settings for robots that have only shown that they are not grSim's. Stated keys stay."""
    unknown = {team.value: _UNKNOWN_TEAM for team in Team}
    return Settings.model_validate(merge(unknown, settings.stated))
