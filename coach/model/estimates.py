"""What a team has learnt about its robots, the ball and its opponents, and how surely."""

from collections.abc import Mapping
from math import hypot, sqrt
from typing import NamedTuple

from coach.model.kick_model import curve_strength
from coach.settings import Settings
from coach.settings.ball import BallSettings
from coach.settings.robots import KickSettings
from coach.teams import Team

# How wrong a setting is taken to be, as one standard deviation.
STRENGTH_SPREAD = 0.12
KICK_SCATTER = 0.03
_MOST_REBOUND = 0.6  # of any kicker that is known
TRUSTED = 0.02  # the share of its usual spread that a team which does not learn gives a setting


class Estimate(NamedTuple):
    value: float
    spread: float  # one standard deviation, in the value's unit
    samples: int = 0  # none: the value is the setting


class KickerEstimates(NamedTuple):
    """One robot's kicker. See `coach.model.kick_model`."""

    strength: Estimate  # a flat kick's speed for each unit of power
    chip_strength: Estimate  # the same for a chip, with forward and upward together
    chip_angle: Estimate  # a value of 0: the command chooses it
    rebound: Estimate
    slide: Estimate
    carry: Estimate
    scatter: float = KICK_SCATTER  # of one kick's speed, as a share of it

    @staticmethod
    def from_settings(kick: KickSettings, ball: BallSettings, doubt: float) -> "KickerEstimates":
        strength = curve_strength(kick, ball)
        return KickerEstimates(
            Estimate(strength, doubt * STRENGTH_SPREAD * strength),
            Estimate(kick.chip_strength, doubt * 1.25 * STRENGTH_SPREAD * kick.chip_strength),
            Estimate(kick.chip_angle, doubt * 0.15),
            Estimate(kick.rebound, doubt * _likely_miss(kick.rebound, _MOST_REBOUND)),
            Estimate(kick.slide, doubt * _likely_miss(kick.slide, 1.0)),
            Estimate(kick.carry, doubt * (0.6 - 0.5 * kick.carry)),  # only simulators lack it
        )


def _likely_miss(setting: float, most: float) -> float:
    """The root mean square error of a setting, if the truth is anywhere from 0 to `most`."""
    return hypot(setting - most / 2, most / sqrt(12))


class Estimates(NamedTuple):
    """One team's. The tracker makes a new one only when something has changed."""

    ball: BallSettings  # the ball model, with the values learnt
    slide: Estimate  # its `slide_deceleration`
    roll: Estimate  # its `roll_deceleration`
    bounce: Estimate
    fleet: KickerEstimates  # of a robot that is not in `kickers`
    kickers: Mapping[int, KickerEstimates]  # by id
    grip: Estimate  # the acceleration, in m/s², at which the ball slips off a dribbler
    catch_speed: Estimate  # the fastest ball that a dribbler catches
    latency: Estimate  # from a command to the frame that shows it, less vision's processing
    opponent_speed: Estimate
    opponent_acceleration: Estimate

    def kicker(self, robot_id: int) -> KickerEstimates:
        return self.kickers.get(robot_id, self.fleet)

    @staticmethod
    def from_settings(settings: Settings, team: Team) -> "Estimates":
        """What a team believes before it has seen anything."""
        own, theirs = settings.team(team), settings.team(team.other).robots.usual
        ball, latency = own.ball or settings.ball, own.latency or settings.latency
        doubt = 1.0 if own.learn else TRUSTED

        def about(value: float, share: float) -> Estimate:
            return Estimate(value, doubt * share * value)

        return Estimates(
            ball,
            about(ball.slide_deceleration, 0.6),
            about(ball.roll_deceleration, 0.5),
            Estimate(ball.bounce, doubt * 0.1),
            KickerEstimates.from_settings(own.kick, ball, doubt),
            {
                number: KickerEstimates.from_settings(own.kick.of(number), ball, doubt)
                for number in (*own.squad, *own.kick.per_robot)
            },
            about(own.robots.dribbler_grip, 0.8),
            about(own.robots.catch_speed, 0.5),
            Estimate(latency.total, doubt * 0.03),
            about(theirs.max_speed, 0.3),
            about(theirs.max_acceleration, 0.3),
        )
