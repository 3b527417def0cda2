"""What a team's robots can do."""

from functools import cached_property
from math import sqrt

from pydantic import Field

from coach.settings.section import RobotId, Section


class RobotSettings(Section):
    radius: float = Field(ge=0.03, le=0.2)
    front: float = Field(ge=0.02, le=0.2)  # from the centre to the kicker's face
    kicker_width: float = Field(ge=0.02, le=0.2)
    height: float = Field(default=0.15, ge=0.02, le=0.3)
    max_speed: float = Field(gt=0, le=6)
    max_acceleration: float = Field(ge=1e-6, le=100)
    max_turn_rate: float = Field(gt=0, le=30)
    max_turn_acceleration: float = Field(ge=1e-6, le=1000)
    dribbler: bool = True
    dribbler_grip: float = Field(default=50, gt=0, le=1000)  # m/s² at which the ball slips off

    @cached_property
    def with_ball(self) -> "RobotSettings":
        """The limits within which the dribbler keeps the ball."""
        if not self.dribbler:
            return self
        grip = 0.6 * self.dribbler_grip
        gentler = {
            "max_acceleration": min(self.max_acceleration, grip),
            "max_turn_rate": min(self.max_turn_rate, sqrt(grip / self.radius)),
            "max_turn_acceleration": min(self.max_turn_acceleration, grip / self.radius),
        }
        return self.model_copy(update=gentler)


class KickCurve(Section):
    """P = a * sqrt(d - d0): the power that stops the ball d millimetres from the robot's centre."""

    a: float = Field(gt=0, le=1)
    d0: float = Field(ge=-1000, le=1000)

    def power(self, distance: float) -> float:
        """The kick that stops the ball `distance` metres from the robot's centre."""
        return self.a * sqrt(max(distance * 1000 - self.d0, 0.0))


class KickSettings(KickCurve):
    max_power: float = Field(gt=0, le=10)
    step: float = Field(default=0, ge=0, le=5)  # powers come in multiples of this; 0 is any
    chip: bool = True
    deflection: float = Field(default=0, ge=-0.5, le=0.5)  # mean, anticlockwise, of every kick
    cooldown: float = Field(default=0.2, ge=0, le=30)
    per_robot: dict[RobotId, KickCurve] = Field(default_factory=dict)

    def curve(self, robot_id: int) -> KickCurve:
        return self.per_robot.get(robot_id, self)
