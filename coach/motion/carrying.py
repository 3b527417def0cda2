"""Moving no more sharply than the dribbler can follow."""

from coach.model.geometry import Vec, clamp
from coach.model.scene import Robot
from coach.model.world import World

_GRIP_SHARE = 0.7  # of the dribbler's grip; the rest absorbs errors
_SURE_GRIP = 6.0  # times the robot's acceleration: such a dribbler holds whatever the robot does


def holding_ball(
    world: World, robot: Robot, wanted: tuple[Vec, float], last: tuple[Vec, float], dt: float
) -> tuple[Vec, float]:
    """The velocity and turn rate nearest to those `wanted` at which the ball stays on.

    `last` is what was commanded `dt` ago. The robot swings round the ball where it has to.
    """
    limits, (velocity, turn), (moving, turning) = world.limits.with_ball, wanted, last
    if limits.dribbler_grip > _SURE_GRIP * limits.max_acceleration:
        return wanted
    most = limits.max_turn_acceleration * dt
    turn = clamp(turn, -limits.max_turn_rate, limits.max_turn_rate)
    turn = clamp(turn, turning - most, turning + most)
    # In the robot's frame, the ball moves at the robot's velocity plus its swing to the left.
    before = moving.rotated(-robot.heading) + Vec(turning * dt, 1.0) * (turning * world.contact)
    swing = Vec(0.0, turn * world.contact)
    change = velocity.rotated(-robot.heading) + swing - before
    most = _GRIP_SHARE * limits.dribbler_grip * dt
    if change.length <= most:
        return velocity, turn
    return (before + change.capped(most) - swing).rotated(robot.heading), turn
