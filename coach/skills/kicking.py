"""Aiming and kicking."""

from math import atan2, copysign, hypot, sqrt

from coach.model.ball_model import kick_distance
from coach.model.geometry import ZERO, Vec, clamp, wrap
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.steering import turn_rate
from coach.skills.aiming import Strike, chip_launch, chip_reach, powers, strength
from coach.skills.approach import TOUCH_SPEED, fetch, get_behind

_SLOW_SPIN = 1.0
_STILL_SPEED = 0.2
_NUDGE_GAIN = 15.0
_NEARLY_AIMED = 0.3
_TURNING_THROUGH = 0.09  # radians past the aim: settling on it exactly would take long
_RUNNING = 0.5  # m/s
_KEPT_PACE = 0.9
_TIMING_ERROR = 0.01  # seconds, between when a kick is meant and when it happens


def pivot(world: World, robot: Robot, aim: Vec) -> Intent:
    """Turn about the ball until facing `aim`, fetching the ball first if need be."""
    world = world.of(robot)
    if not world.can_dribble:
        return get_behind(world, robot, aim, push=0.0)
    if not robot.has_ball:
        return fetch(world, robot)
    return _turn_about_ball(world, robot, world.ball.position.bearing(aim))


def _turn_about_ball(world: World, robot: Robot, heading: float) -> Intent:
    spin = turn_rate(robot, heading, world.limits)
    offset = world.ball.position - robot.position
    velocity = offset.left() * -spin
    # A weak dribbler lets the ball hover, so keep the kicker against it.
    gap = offset.length - world.contact
    velocity += offset.unit() * clamp(_NUDGE_GAIN * gap, 0.0, TOUCH_SPEED)
    return Intent(world.ball.position, heading, "pivot", velocity, spin, dribble=True)


def kick(
    world: World,
    robot: Robot,
    aim: Vec,
    power: float,
    chip: float = 0.0,
    spread: float = 0.03,
    on_the_move: bool = False,
) -> Intent:
    """Get the ball, face `aim`, and fire once the ball would pass within `spread` metres of it.

    The robot first comes to rest, unless `on_the_move`, when it allows for its own motion.
    """
    world, ball = world.of(robot), world.ball
    power = min(power, world.kicker.max_power)
    direction = aim - ball.position
    heading = direction.angle
    if on_the_move and power > 0:
        heading, power, chip = _allowing_for_motion(world, robot, heading, power, chip)
    to_turn = wrap(heading - robot.heading)
    error = abs(to_turn) + max(abs(robot.spin) - _SLOW_SPIN * on_the_move, 0.0) * _TIMING_ERROR
    aimed = error < atan2(spread, direction.length) + _TIMING_ERROR
    if world.can_dribble and robot.has_ball:
        beyond = copysign(_TURNING_THROUGH, to_turn) if on_the_move else 0.0
        intent = _turn_about_ball(world, robot, heading + beyond)
        if on_the_move and error < _NEARLY_AIMED and ball.velocity.length > _RUNNING:
            # Braking now would change the ball's motion, and so the heading that is needed.
            intent = intent._replace(
                velocity=(intent.velocity or ZERO) + ball.velocity * _KEPT_PACE
            )
        still = abs(robot.spin) < _SLOW_SPIN and robot.velocity.length < _STILL_SPEED
        aimed = aimed and (still or on_the_move)
    elif world.can_dribble and abs(wrap(robot.position.bearing(ball.position) - heading)) > 0.3:
        return fetch(world, robot)
    else:
        intent = get_behind(world, robot, aim)
        aimed = aimed and intent.state == "line up" and (on_the_move or not world.can_dribble)
    return intent._replace(state="kick", kick=power, chip=chip) if aimed else intent


def _allowing_for_motion(
    world: World, robot: Robot, direction: float, power: float, chip: float
) -> tuple[float, float, float]:
    """The heading, power and chip with which a moving robot kicks as it would from rest."""
    strike, chipped = Strike.of(world, robot, world.ball.velocity), chip > 0
    per_power = strength(strike.kicker, chipped)
    share = 1.0
    if power < world.kicker.max_power:
        # A chip's length grows with the square of its power.
        extra = strike.added(robot.heading).x / (power * per_power) / (2 if chipped else 1)
        share = clamp(1 - extra, 0.5, 1.5)
    share = min(share, strike.hardest(robot.heading, chipped) / hypot(power, chip))
    return strike.heading_for(direction, share * power * per_power), share * power, share * chip


def shoot(world: World, robot: Robot, aim: Vec | None = None) -> Intent:
    """Kick as hard as the robot can, at the middle of their goal by default."""
    aim = world.field.their_goal if aim is None else aim
    power = world.of(robot).kicker.max_power
    return kick(world, robot, aim, power, spread=world.field.goal_width / 8)


def pass_power(world: World, robot: Robot, point: Vec) -> float:
    """The kick that stops the ball on a point by the robot's kick curve, with nothing learnt."""
    curve = world.of(robot).kicker
    return curve.power(world.ball.position.distance(point) + world.contact)


def pass_to(world: World, robot: Robot, point: Vec, extra: float = 1.0) -> Intent:
    """Kick `extra` m/s harder than would stop the ball on a point."""
    speed = sqrt(world.ball.position.distance(point) / kick_distance(1.0, world.settings.ball))
    return kick(world, robot, point, (speed + extra) / strength(world.estimates.kicker(robot.id)))


def chip_to(world: World, robot: Robot, point: Vec, upwards: float = 2.5) -> Intent:
    """Chip the ball so that it first lands on a point. Without a chipper, pass."""
    return _chip(world, robot, point, 1.0, upwards)


def lob(world: World, robot: Robot, point: Vec, upwards: float = 2.5) -> Intent:
    """Chip the ball so that it has bounced low by a point. Without a chipper, pass."""
    return _chip(world, robot, point, chip_reach(world.settings.ball), upwards)


def _chip(world: World, robot: Robot, point: Vec, hops: float, upwards: float) -> Intent:
    if not can_lob(world.of(robot)):
        return pass_to(world, robot, point)
    length = world.ball.position.distance(point) / hops
    power, chip = chip_powers(world, robot, length, upwards)
    _, power, chip = _allowing_for_motion(
        world.of(robot), robot, robot.heading, max(power, 1e-3), chip
    )
    return kick(world, robot, point, power, chip)


def chip_powers(world: World, robot: Robot, length: float, upwards: float) -> tuple[float, float]:
    """The forward and upward powers of this robot's chip that first lands `length` away.

    It leaves at `upwards` m/s only if the chipper's angle is not fixed.
    """
    angle = world.estimates.kicker(robot.id).chip_angle.value
    return powers(world, robot, *chip_launch(length, angle, upwards))


def can_lob(world: World) -> bool:
    return world.kicker.chip and world.settings.rules.lobs
