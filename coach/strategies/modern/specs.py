"""The field, robots and ball as plain numbers, for the compiled ratings."""

import numpy as np
from numpy.typing import NDArray

from coach.compiled import Record, subkernel
from coach.model.scene import Robot
from coach.model.world import World
from coach.settings.modern import ModernParameters
from coach.skills.aiming import Strike, chip_error, chip_reach, speed_error, strength
from coach.skills.kicking import can_lob

_NO_DRIBBLER_CATCH = 2.0  # m/s: a bare kicker keeps a slower ball within reach
_USUAL_ACCELERATION = 0.92  # of the peak
_KICK_DETECTION = 0.045  # seconds of frames that show a kick
_OF_PARAMETERS = (
    "progress",
    "territory",
    "spacing",
    "blocking",
    "chip_trust",
    "wariness",
    "alertness",
    "settling",
)
_BY_TEAM_SIZE = ("possession", "anticipation", "covering", "crossing", "first_touch", "pass_speed")
_OF_BALL = ("slide_deceleration", "roll_deceleration", "roll_ratio", "bounce", "first_hop_ratio")
_OF_FIELD = ("half_length", "half_width", "goal_width", "goal_height", "area_depth", "area_width")

Table = NDArray[np.float64]  # a row for each robot, which starts with x, y, vx, vy


class Specs(Record):
    """For one of our robots on the ball, and one that it might pass to."""

    half_length: float = 1.0
    half_width: float = 1.0
    goal_width: float = 0.5
    goal_height: float = 0.16
    area_depth: float = 0.0
    area_width: float = 0.0
    area_is_empty: float = 0.0  # 1 where not even a keeper may stand in it
    radius: float = 0.1
    height: float = 0.1
    contact: float = 0.1
    lobs_score: float = 0.0  # 1 where the rules let a chip score
    # See `ModernParameters`.
    possession: float = 0.0
    progress: float = 0.0
    territory: float = 0.0
    anticipation: float = 0.0
    covering: float = 0.0
    crossing: float = 0.0
    spacing: float = 1.0
    blocking: float = 0.0
    first_touch: float = 0.0
    pass_speed: float = 1.0
    chip_trust: float = 0.0
    wariness: float = 0.0
    alertness: float = 0.0
    settling: float = 0.0
    exposure: float = 0.0
    # The ball.
    slide_deceleration: float = 1.0
    roll_deceleration: float = 1.0
    roll_ratio: float = 1.0
    bounce: float = 0.5
    first_hop_ratio: float = 1.0
    chip_reach: float = 1.0  # in first hops
    # The opponents.
    their_speed: float = 1.0
    their_acceleration: float = 1.0
    reaction: float = 0.0  # seconds before they answer a kick
    # The kicker. Speeds are the ball's.
    turn_rate: float = 1.0
    shot_speed: float = 1.0
    speed_step: float = 0.0  # where the radio carries only multiples of it
    aim_error: float = 0.02  # radians, of a kick from rest
    speed_error: float = 0.0  # as a share of a flat kick's speed
    hardest_chip: float = 0.0  # 0 where it cannot chip
    chip_angle: float = 0.0  # 0 where it is free, and then...
    chip_climb: float = 1.0  # ...a chip leaves with this upward speed
    chip_error: float = 0.1  # as a share of a chip's length
    # The robot that runs: the receiver, or the kicker when it carries the ball.
    top_speed: float = 1.0
    acceleration: float = 1.0
    catch_speed: float = 1.0


def is_a_pair(world: World) -> bool:
    """Two robots and no named keeper: both attack, and either may keep goal."""
    return len(world.ours) <= 2 and world.keeper_id is None


def their_acceleration(world: World) -> float:
    """What was seen is a peak, which bumps and noise raise, and ours is a limit that we plan by."""
    estimate = world.estimates.opponent_acceleration
    return estimate.value * (_USUAL_ACCELERATION if estimate.samples else 1.0)


def specs_of(world: World, robot: Robot, receiver: Robot, parameters: ModernParameters) -> Specs:
    runner = world.limits_of(receiver)
    world, field, ball, estimates = (
        world.of(robot),
        world.field,
        world.settings.ball,
        world.estimates,
    )
    limits, kicker, most = world.limits, estimates.kicker(robot.id), world.kicker.max_power
    size = "pair_" if len(world.settings.team(world.team).ids) <= 2 else ""

    def top_speed(chipped: bool) -> float:
        return min(Strike(kicker).hardest(0.0, chipped), most) * strength(kicker, chipped)

    return Specs(
        **{name: getattr(field, name) for name in _OF_FIELD},
        **{name: getattr(ball, name) for name in _OF_BALL},
        **{name: getattr(parameters, name) for name in _OF_PARAMETERS},
        **{name: getattr(parameters, size + name) for name in _BY_TEAM_SIZE},
        exposure=parameters.pair_exposure if size else 0.0,
        area_is_empty=not world.settings.rules.league,
        radius=limits.radius,
        height=limits.height,
        contact=world.contact,
        lobs_score=can_lob(world) and not world.settings.rules.league,
        chip_reach=chip_reach(ball),
        their_speed=estimates.opponent_speed.value,
        their_acceleration=their_acceleration(world),
        reaction=_KICK_DETECTION + estimates.latency.value,
        turn_rate=limits.with_ball.max_turn_rate,
        shot_speed=top_speed(chipped=False),
        speed_step=world.kicker.step * strength(kicker),
        speed_error=speed_error(kicker),
        hardest_chip=top_speed(chipped=True) * can_lob(world),
        chip_angle=kicker.chip_angle.value,
        chip_climb=min(2.2 + 0.25 * field.half_length, 0.7 * most),
        chip_error=chip_error(kicker),
        top_speed=min(runner.max_speed, parameters.run_up * runner.max_acceleration),
        acceleration=(runner.with_ball if receiver is robot else runner).max_acceleration,
        catch_speed=runner.catch_speed if runner.dribbler else _NO_DRIBBLER_CATCH,
    )


@subkernel
def state_of(table: Table, row: int) -> tuple[float, float, float, float]:
    """A row of four. Iterating over an array would make a view of each, which is slow."""
    return table[row, 0], table[row, 1], table[row, 2], table[row, 3]


@subkernel
def fill(table: Table, row: int, values: tuple[float, ...]) -> None:
    """Numba takes seconds to compile `table[row] = values`, for the sake of its error message."""
    for column in range(len(values)):
        table[row, column] = values[column]


@subkernel
def playable(x: float, y: float, inset: float, room: float, specs: Specs) -> bool:
    """Whether a point is `inset` within the lines and `room` clear of both areas."""
    if abs(x) > specs.half_length - inset or abs(y) > specs.half_width - inset:
        return False
    front = specs.half_length - specs.area_depth - room
    return specs.area_depth == 0 or abs(x) < front or abs(y) > specs.area_width / 2 + room
