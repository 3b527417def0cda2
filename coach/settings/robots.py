"""What a team's robots can do. Any one of them may differ from the rest."""

from functools import cached_property
from math import sqrt
from typing import Annotated, Any

from pydantic import Field

from coach.settings.section import RobotId, Section, Share
from coach.settings.wheels import Wheels

Speed = Annotated[float, Field(gt=0, le=6)]
Acceleration = Annotated[float, Field(ge=1e-6, le=100)]
TurnRate = Annotated[float, Field(gt=0, le=30)]
TurnAcceleration = Annotated[float, Field(ge=1e-6, le=1000)]
Grip = Annotated[float, Field(gt=0, le=1000)]
CatchSpeed = Annotated[float, Field(gt=0, le=30)]

CurveSlope = Annotated[float, Field(gt=0, le=1)]
CurveOffset = Annotated[float, Field(ge=-1000, le=1000)]
Power = Annotated[float, Field(gt=0, le=10)]
Cooldown = Annotated[float, Field(ge=0, le=30)]
Strength = Annotated[float, Field(ge=0.1, le=3)]
ChipAngle = Annotated[float, Field(ge=0, le=1.4)]


class OneRobot(Section):
    """The keys of `RobotSettings` in which one robot differs from its team."""

    max_speed: Speed | None = None
    max_acceleration: Acceleration | None = None
    max_turn_rate: TurnRate | None = None
    max_turn_acceleration: TurnAcceleration | None = None
    dribbler: bool | None = None
    dribbler_grip: Grip | None = None
    catch_speed: CatchSpeed | None = None
    wheels: Wheels | None = None


class RobotSettings(Section):
    radius: float = Field(ge=0.03, le=0.2)
    front: float = Field(ge=0.02, le=0.2)  # from the centre to the kicker's face
    kicker_width: float = Field(ge=0.02, le=0.2)
    height: float = Field(default=0.15, ge=0.02, le=0.3)
    max_speed: Speed
    max_acceleration: Acceleration
    max_turn_rate: TurnRate
    max_turn_acceleration: TurnAcceleration
    dribbler: bool = True
    dribbler_grip: Grip = 50  # m/s² at which the ball slips off
    catch_speed: CatchSpeed = 10  # a faster ball bounces off the dribbler
    wheels: Wheels = Field(default_factory=Wheels)
    per_robot: dict[RobotId, OneRobot] = Field(default_factory=dict)

    def of(self, robot_id: int) -> "RobotSettings":
        """One robot's own settings, with speeds no higher than its wheels allow."""
        return self._by_id.get(robot_id) or self.usual

    @cached_property
    def _by_id(self) -> dict[int, "RobotSettings"]:
        return {number: self._resolve(own.stated) for number, own in self.per_robot.items()}

    @cached_property
    def usual(self) -> "RobotSettings":
        """As `of`, for any robot without settings of its own."""
        return self._resolve({})

    def _resolve(self, changes: dict[str, Any]) -> "RobotSettings":
        wheels = self.wheels.replaced(**changes.pop("wheels", {}))
        own = self.replaced(**changes, wheels=wheels, per_robot={})
        return own.replaced(
            max_speed=min(own.max_speed, wheels.max_speed),
            max_turn_rate=min(own.max_turn_rate, wheels.max_turn_rate),
        )

    @cached_property
    def with_ball(self) -> "RobotSettings":
        """The limits within which the dribbler keeps the ball."""
        if not self.dribbler:
            return self
        grip = 0.6 * self.dribbler_grip
        return self.replaced(
            max_acceleration=min(self.max_acceleration, grip),
            max_turn_rate=min(self.max_turn_rate, sqrt(grip / self.radius)),
            max_turn_acceleration=min(self.max_turn_acceleration, grip / self.radius),
        )


class KickCurve(Section):
    """P = a * sqrt(d - d0): the power that stops the ball d millimetres from the robot's centre."""

    a: CurveSlope
    d0: CurveOffset

    def power(self, distance: float) -> float:
        """The kick that stops the ball `distance` metres from the robot's centre."""
        return self.a * sqrt(max(distance * 1000 - self.d0, 0.0))


class OneKicker(Section):
    """The keys of `KickSettings` in which one robot differs from its team."""

    a: CurveSlope | None = None
    d0: CurveOffset | None = None
    max_power: Power | None = None
    chip: bool | None = None
    cooldown: Cooldown | None = None
    chip_angle: ChipAngle | None = None
    chip_strength: Strength | None = None
    rebound: Share | None = None
    slide: Share | None = None


class KickSettings(KickCurve):
    """`coach.model.kick_model` says what `rebound`, `slide` and `carry` do to a kick."""

    max_power: Power
    step: float = Field(default=0, ge=0, le=5)  # powers come in multiples of this; 0 is any
    chip: bool = True
    deflection: float = Field(default=0, ge=-0.5, le=0.5)  # mean, anticlockwise, of every kick
    cooldown: Cooldown = 0.2
    chip_angle: ChipAngle = 0  # 0: the command chooses it, which only a simulator can do
    chip_strength: Strength = 1  # a chip's true speed over the one asked
    rebound: Share = 0.2
    slide: Share = 1
    carry: Share = 0
    per_robot: dict[RobotId, OneKicker] = Field(default_factory=dict)

    def of(self, robot_id: int) -> "KickSettings":
        """One robot's own settings."""
        return self._by_id.get(robot_id, self)

    @cached_property
    def _by_id(self) -> dict[int, "KickSettings"]:
        return {n: self.replaced(**own.stated, per_robot={}) for n, own in self.per_robot.items()}
