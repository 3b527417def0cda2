"""The figures that the compiled ratings need, as plain numbers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.compiled import kernel
from coach.model.world import World
from coach.skills.kicking import can_lob, launch_speed

_NOTICING = 0.045  # seconds of frames that show a kick
# Anticipation and caution. A pair faces a keeper with one threat to watch, and has nobody at home.
_PAIR = (0.8, 0.25)
_TEAM = (0.15, 0.04)

Table = NDArray[np.float64]  # a row of x, y, vx, vy for each robot


class Model(NamedTuple):
    half_length: float = 1.0
    half_width: float = 1.0
    goal_width: float = 0.5
    area_depth: float = 0.0
    area_width: float = 0.0
    radius: float = 0.1
    height: float = 0.1
    contact: float = 0.1
    top_speed: float = 1.0
    acceleration: float = 1.0
    turn_rate: float = 1.0
    roll_deceleration: float = 1.0
    roll_ratio: float = 1.0
    reaction: float = 0.0  # seconds before an opponent answers a kick
    anticipation: float = 1.0  # the share of any delay that opponents use well
    caution: float = 1.0  # the worth of merely having the ball, where a goal is 1
    shot_speed: float = 1.0
    chip_speed: float = 0.0  # upwards; 0 where there are no chips
    area_is_empty: float = 0.0  # 1 where not even a keeper may stand in it


def is_a_pair(world: World) -> bool:
    """Two robots and no named keeper: both attack, and either may keep goal."""
    return len(world.ours) <= 2 and world.keeper_id is None


def model_of(world: World, kick_strength: float) -> Model:
    field, limits, ball = world.field, world.limits, world.settings.ball
    latency = world.settings.latency
    figures = (
        field.half_length,
        field.half_width,
        field.goal_width,
        field.area_depth,
        field.area_width,
        limits.radius,
        limits.height,
        world.contact,
        limits.max_speed,
        limits.max_acceleration,
        limits.with_ball.max_turn_rate,
        ball.roll_deceleration,
        ball.roll_ratio,
        _NOTICING + latency.vision + latency.command,
        *(_PAIR if len(world.settings.team(world.team).ids) <= 2 else _TEAM),
        launch_speed(world, world.kicker, world.kicker.max_power) * kick_strength,
        min(2.2 + 0.25 * field.half_length, 0.7 * world.kicker.max_power) * can_lob(world),
        not world.settings.rules.league,
    )
    return Model(*map(float, figures))


@kernel
def state_of(table: Table, row: int) -> tuple[float, float, float, float]:
    """A row of four. Iterating over an array would make a view of each, which is slow."""
    return table[row, 0], table[row, 1], table[row, 2], table[row, 3]


@kernel
def playable(x: float, y: float, inset: float, room: float, model: Model) -> bool:
    """Whether a point is `inset` within the lines and `room` clear of both areas."""
    if abs(x) > model.half_length - inset or abs(y) > model.half_width - inset:
        return False
    front = model.half_length - model.area_depth - room
    return model.area_depth == 0 or abs(x) < front or abs(y) > model.area_width / 2 + room
