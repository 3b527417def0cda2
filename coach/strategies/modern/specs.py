"""The field, robots and ball as plain numbers, for the compiled ratings."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.compiled import kernel
from coach.model.world import World
from coach.skills.kicking import can_lob, launch_speed

_KICK_DETECTION = 0.045  # seconds of frames that show a kick
# Anticipation and caution. A pair faces a keeper with one threat to watch, and has nobody at home.
_PAIR = (0.8, 0.25)
_TEAM = (0.15, 0.04)
_FIELD_SIZES = ("half_length", "half_width", "goal_width", "area_depth", "area_width")

Table = NDArray[np.float64]  # a row of x, y, vx, vy for each robot


class Specs(NamedTuple):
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


def specs_of(world: World, kick_strength: float) -> Specs:
    field, limits, ball = world.field, world.limits, world.settings.ball
    latency = world.settings.latency
    anticipation, caution = _PAIR if len(world.settings.team(world.team).ids) <= 2 else _TEAM
    specs = Specs(
        **{name: getattr(field, name) for name in _FIELD_SIZES},
        radius=limits.radius,
        height=limits.height,
        contact=world.contact,
        top_speed=limits.max_speed,
        acceleration=limits.max_acceleration,
        turn_rate=limits.with_ball.max_turn_rate,
        roll_deceleration=ball.roll_deceleration,
        roll_ratio=ball.roll_ratio,
        reaction=_KICK_DETECTION + latency.vision + latency.command,
        anticipation=anticipation,
        caution=caution,
        shot_speed=launch_speed(world, world.kicker, world.kicker.max_power) * kick_strength,
        chip_speed=min(2.2 + 0.25 * field.half_length, 0.7 * world.kicker.max_power)
        * can_lob(world),
        area_is_empty=not world.settings.rules.league,
    )
    return Specs._make(map(float, specs))  # Numba would compile again for an int


@kernel
def state_of(table: Table, row: int) -> tuple[float, float, float, float]:
    """A row of four. Iterating over an array would make a view of each, which is slow."""
    return table[row, 0], table[row, 1], table[row, 2], table[row, 3]


@kernel
def playable(x: float, y: float, inset: float, room: float, specs: Specs) -> bool:
    """Whether a point is `inset` within the lines and `room` clear of both areas."""
    if abs(x) > specs.half_length - inset or abs(y) > specs.half_width - inset:
        return False
    front = specs.half_length - specs.area_depth - room
    return specs.area_depth == 0 or abs(x) < front or abs(y) > specs.area_width / 2 + room
