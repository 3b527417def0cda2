"""The records that kernels work on. Each class describes one row of a NumPy array."""

from collections.abc import Hashable
from functools import cache
from typing import Any, Generic, TypeVar, cast

import numpy as np

PerWheel = list[float]
Row = TypeVar("Row")

_FORMATS = {float: "f8", int: "i8", bool: "?", PerWheel: "4f8"}


@cache  # Numba recognises the same dtype object at once, but an equal one only field by field
def _layout(row: Any) -> np.dtype[np.void]:
    fields = [(name, _FORMATS[kind]) for name, kind in row.__annotations__.items()]
    return np.dtype(fields, align=True)


class Table(Generic[Row]):
    """Zeroed rows: `array` is for kernels, and indexing gives Python a row to read or change."""

    def __init__(self, row: type[Row], *shape: int) -> None:
        self.array: Any = np.zeros(shape, _layout(cast(Hashable, row)))

    def __getitem__(self, index: int) -> Row:
        row: Row = self.array.view(np.recarray)[index]
        return row


class BallState:
    x: float
    y: float
    z: float  # of its underside
    vx: float
    vy: float
    vz: float
    # Angular velocity times radius, so a ball rolling along +x has wy == vx.
    wx: float
    wy: float
    wz: float
    random: int  # the state of the generator that scatters kicks and pushes: from 1 to 2**31 - 2


class QueuedCommand:
    """A command on its way to a robot."""

    waiting: bool
    forward: float
    left: float
    turn: float
    kick: float
    chip: float
    dribble: bool


class Body:
    """One robot."""

    x: float
    y: float
    heading: float
    vx: float
    vy: float
    spin: float
    has_ball: bool
    present: bool
    dead: bool
    cos: float  # of the heading
    sin: float

    radius: float
    front: float
    kicker_width: float
    height: float
    has_dribbler: bool
    can_chip: bool
    motor_gain: PerWheel
    max_speed: float
    max_acceleration: float
    max_turn_rate: float
    max_turn_acceleration: float
    kicker_strength: float
    kicker_rebound: float
    kicker_slide: float
    chip_angle: float
    dribbler_grip: float
    catch_speed: float

    # The command that it follows.
    forward: float
    left: float
    turn: float
    kick: float
    chip: float
    dribble: bool
    silence: float  # seconds since a command arrived
    since_kick: float
    since_fumble: float  # since a ball came too fast to catch

    # As measured a step ago, which is all that its speed controller knows.
    measured_forward: float
    measured_left: float
    measured_spin: float
    wheel_speed: PerWheel  # at the rim
    wheel_push: PerWheel  # the speed that each wheel gave the robot in the last substep


class Pose:
    """A robot or the ball when the shutter opened."""

    present: bool
    x: float
    y: float
    z: float
    heading: float


class Params:
    """Everything that stays the same during a match."""

    period: float
    substeps: int
    command_substep: int  # before which commands take effect
    shutter_substep: int  # during which the cameras take their picture
    shutter_lead: float  # seconds from the picture to the end of that substep

    half_length: float
    wall_x: float
    wall_y: float
    corner_cut: float
    goal_half_width: float
    goal_depth: float
    goal_height: float

    ball_radius: float
    slide_deceleration: float
    roll_deceleration: float
    roll_ratio: float
    floor_bounce: float
    wall_bounce: float
    robot_bounce: float
    impact_grip: float
    air_drag: bool

    traction: float
    motor_dead_band: float
    command_timeout: float
    break_beam: bool
    kicker_scatter: float
    kicker_carry: float
    kicker_recharge: float
    clean_contacts: bool
    least_deflection: float
    most_deflection: float


class Camera:
    """One camera: where it hangs, what it covers and how it errs."""

    x: float
    y: float
    height: float
    min_x: float
    max_x: float
    min_y: float
    max_y: float
    position_noise: float
    heading_noise: float
    # A detection is missed when a standard normal draw falls below these.
    ball_threshold: float
    robot_threshold: float
    projection: bool
    occlusion: bool


class Detection:
    camera: int
    subject: int  # a robot's row, or -1 for the ball
    x: float
    y: float
    heading: float
