"""The carrier's best shot and best lob, as plans with their chances."""

from coach.model.geometry import Vec, wrap
from coach.model.scene import Robot
from coach.model.world import World
from coach.playbook.plans import Shot
from coach.skills.aiming import powers
from coach.strategies.modern.kicks import turn_time
from coach.strategies.modern.shooting import best_lob, best_shot
from coach.strategies.modern.specs import Specs, Table

_HOPELESS = 0.02


def shot_at(world: World, y: float) -> Shot:
    field = world.field
    spread = min(0.25 * (field.goal_width / 2 - abs(y)), 0.06 * field.goal_width)
    return Shot(Vec(field.half_length, y), world.kicker.max_power, max(spread, 0.01))


def rated_shot(world: World, carrier: Robot, opponents: Table, specs: Specs) -> tuple[float, Shot]:
    heading, turning = _turning(world, carrier)
    score, y = best_shot((*world.ball.position,), heading, 0.0, turning, opponents, specs)
    y = y if score > _HOPELESS else 0.0  # or the aim would jump about, and never be reached
    return score, shot_at(world, y)


def rated_lob(world: World, carrier: Robot, opponents: Table, specs: Specs) -> tuple[float, Shot]:
    (heading, turning), ball, goal = (
        _turning(world, carrier),
        world.ball.position,
        world.field.their_goal,
    )
    wait = turning * turn_time(abs(wrap(ball.bearing(goal) - heading)), specs)
    score, forward, upwards = best_lob((*ball,), wait, opponents, specs)
    power, chip = powers(world, carrier, forward, upwards)
    return score, Shot(goal, power, 0.1 * world.field.goal_width, chip)


def _turning(world: World, carrier: Robot) -> tuple[float, float]:
    """The way that it would kick now, and how much slower than a dribbler it can change that."""
    heading = carrier.heading if carrier.has_ball else carrier.position.bearing(world.ball.position)
    return heading, 1.0 if world.can_dribble else 2.0
