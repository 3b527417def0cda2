"""The embedded simulator and its cameras. The defaults behave like grSim's stock robot."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from coach.settings.ball import RollDeceleration, RollRatio, SlideDeceleration
from coach.settings.robots import CatchSpeed, ChipAngle
from coach.settings.section import ANY_CASE, Section, Share

Delay = Annotated[float, Field(ge=0, le=0.5)]
Deflection = Annotated[float, Field(ge=-0.5, le=0.5)]
RobotName = Annotated[str, Field(pattern=r"^(blue|yellow)([0-9]|1[0-5])$"), ANY_CASE]


class Flaws(NamedTuple):
    """What goes wrong between the field and the coach."""

    position_noise: float  # standard deviation, in metres
    heading_noise: float  # standard deviation, in radians
    ball_dropout: float  # the share of sightings that a camera misses
    robot_dropout: float
    command_loss: float  # the share of commands that never arrive
    projection: bool  # a flying ball is reported where its line of sight meets the carpet
    occlusion: bool  # robots hide the ball


REALISM = {
    "perfect": Flaws(0.0, 0.0, 0.0, 0.0, 0.0, projection=False, occlusion=False),
    "good": Flaws(0.001, 0.01, 0.005, 0.002, 0.0, projection=True, occlusion=False),
    "realistic": Flaws(0.002, 0.02, 0.03, 0.01, 0.01, projection=True, occlusion=True),
}


class OneSimulatedRobot(Section):
    """The keys that can be set for one robot."""

    kicker_strength: float | None = Field(default=None, ge=0, le=3)  # true speed over commanded
    kicker_rebound: Share | None = None
    kicker_slide: Share | None = None
    chip_angle: ChipAngle | None = None
    dribbler_grip: float | None = Field(default=None, ge=0, le=1000)  # most it accelerates the ball
    catch_speed: CatchSpeed | None = None


class SimulatorSettings(OneSimulatedRobot):
    rate: float = Field(default=60, ge=10, le=240)  # steps a second

    realism: Annotated[Literal["perfect", "good", "realistic"], ANY_CASE] = "realistic"
    # Each of these replaces the value that `realism` gives it.
    position_noise: float | None = Field(default=None, ge=0, le=0.1)
    heading_noise: float | None = Field(default=None, ge=0, le=0.5)
    ball_dropout: Share | None = None
    robot_dropout: Share | None = None
    command_loss: Share | None = None
    projection: bool | None = None
    occlusion: bool | None = None

    physics: Annotated[Literal["grsim", "carpet", "random"], ANY_CASE] = "grsim"
    # Each of these, like the inherited keys, replaces the value that `physics` gives it.
    slide_deceleration: SlideDeceleration | None = None
    roll_deceleration: RollDeceleration | None = None
    roll_ratio: RollRatio | None = None
    floor_bounce: Share | None = None
    wall_bounce: Share | None = None  # the share of its approach speed that the ball keeps
    robot_bounce: Share | None = None
    air_drag: bool | None = (
        None  # the rolling deceleration also acts on a ball that flies or slides
    )
    break_beam: bool | None = None  # a kicker fires as the ball arrives, and not once a step
    kicker_scatter: float | None = Field(default=None, ge=0, le=0.2)
    kicker_carry: Share | None = None
    vision_delay: Delay | None = None
    command_delay: Delay | None = None
    per_robot: dict[RobotName, OneSimulatedRobot] = Field(default_factory=dict)

    cameras: int = Field(default=2, ge=1, le=8)
    camera_rate: float | None = Field(default=None, ge=1, le=240)  # unset: a frame every step
    camera_height: float = Field(default=4, ge=1, le=20)
    camera_overlap: float = Field(default=0.2, ge=0, le=3)  # seen past each seam

    # What the robots can do, whatever the coach allows itself in [robots].
    max_speed: float = Field(default=5, gt=0, le=10)
    max_acceleration: float = Field(default=4.1, gt=0, le=100)
    max_turn_rate: float = Field(default=20, gt=0, le=50)
    max_turn_acceleration: float = Field(default=50, gt=0, le=1000)
    traction: float = Field(default=1, ge=0.1, le=50)  # scales the wheels' grip on the carpet
    motor_dead_band: float = Field(default=0, ge=0, le=0.5)  # slower wheels do not turn, in m/s
    motor_imbalance: float = Field(default=0, ge=0, le=0.5)  # largest error of a wheel's speed
    command_timeout: float = Field(default=0.5, gt=0, le=60)  # silence after which a robot stops
    replies: bool = True  # robots report their ball sensor and their kicker's charge
    dead: tuple[RobotName, ...] = ()  # seen but never moving, such as "blue1"

    kicker_recharge: float = Field(default=0, ge=0, le=30)
    # A kick cancels the ball's own motion, and no push speeds it up beyond the robot's speed.
    clean_contacts: bool = False

    ball_friction: float = Field(default=1, ge=0.1, le=10)  # scales both decelerations
    impact_grip: Share = 1.0  # scales the ball's friction on walls and robots
    deflection: tuple[Deflection, Deflection] = (0, 0)  # kicks and pushes turn within this range

    @property
    def flaws(self) -> Flaws:
        """The realism level, with single keys replaced."""
        chosen = self.model_dump(include=set(Flaws._fields), exclude_none=True)
        return REALISM[self.realism]._replace(**chosen)
