"""Aiming and kicking."""

from math import asin, atan2

from coach.model.ball_model import kick_distance, lob_speed
from coach.model.geometry import Vec, clamp, wrap
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.steering import turn_rate
from coach.settings.robots import KickCurve
from coach.skills.approach import TOUCH_SPEED, fetch, get_behind

_STILL_SPIN = 1.0
_STILL_SPEED = 0.2
_NUDGE_GAIN = 15.0
_TIMING_ERROR = 0.01  # seconds, between when a kick is meant and when it happens


def pivot(world: World, robot: Robot, aim: Vec) -> Intent:
    """Turn about the ball until facing `aim`, fetching the ball first if need be."""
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
    ball = world.ball
    power = min(power, world.kicker.max_power)
    direction = aim - ball.position
    # The ball keeps whatever speed it has along the kicker's face.
    sliding = Vec.polar(robot.heading).cross(ball.velocity) if on_the_move else 0.0
    heading = direction.angle - asin(clamp(sliding / max(power, 0.1), -0.7, 0.7))
    error = abs(wrap(heading - robot.heading)) + abs(robot.spin) * _TIMING_ERROR
    aimed = error < atan2(spread, direction.length) + _TIMING_ERROR
    if world.can_dribble and robot.has_ball:
        intent = _turn_about_ball(world, robot, heading)
        still = abs(robot.spin) < _STILL_SPIN and robot.velocity.length < _STILL_SPEED
        aimed = aimed and (still or on_the_move)
    elif world.can_dribble and abs(wrap(robot.position.bearing(ball.position) - heading)) > 0.3:
        return fetch(world, robot)
    else:
        intent = get_behind(world, robot, aim)
        aimed = aimed and intent.state == "line up" and (on_the_move or not world.can_dribble)
    return intent._replace(state="kick", kick=power, chip=chip) if aimed else intent


def shoot(world: World, robot: Robot, aim: Vec | None = None) -> Intent:
    """Kick as hard as the robot can, at the middle of their goal by default."""
    aim = world.field.their_goal if aim is None else aim
    return kick(world, robot, aim, world.kicker.max_power, spread=world.field.goal_width / 8)


def pass_power(world: World, robot: Robot, point: Vec) -> float:
    """The kick, from the robot's kick curve, that stops the ball on a point."""
    return world.kicker.curve(robot.id).power(world.ball.position.distance(point) + world.contact)


def pass_to(world: World, robot: Robot, point: Vec, extra: float = 1.0) -> Intent:
    """Kick `extra` m/s harder than would stop the ball on a point."""
    return kick(world, robot, point, pass_power(world, robot, point) + extra)


def lob(world: World, robot: Robot, point: Vec, upwards: float = 2.5) -> Intent:
    """Chip the ball so that it has bounced low by a point. Without a chipper, pass."""
    if not can_lob(world):
        return pass_to(world, robot, point)
    forward = lob_speed(world.ball.position.distance(point), upwards, world.settings.ball)
    return kick(world, robot, point, forward, upwards)


def can_lob(world: World) -> bool:
    return world.kicker.chip and world.settings.rules.lobs


def launch_speed(world: World, curve: KickCurve, power: float) -> float:
    """The speed at which a kick of some power sends the ball off, by the kick curve."""
    return power / curve.power(kick_distance(1.0, world.settings.ball) + curve.d0 / 1000)


def power_for_speed(world: World, robot: Robot, speed: float) -> float:
    """The power with which this robot sends the ball off at some speed."""
    return speed / launch_speed(world, world.kicker.curve(robot.id), 1.0)
