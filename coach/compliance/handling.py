"""How the league lets a robot handle the ball: double touch and dribbling."""

from math import sqrt

from coach.compliance.braking import brake_first, brake_to_touch
from coach.compliance.own_touches import OwnTouches
from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World

_RESTART_KICK = 1.0  # any softer, and the taker could run into the ball again
_TOUCH_SPEED = 0.35
_CREEP_SPEED = 0.15  # up to the dribble's limit
_STAND_OFF = 0.012
_BACKING_SPEED = 0.5


def legal_handling(world: World, robot: Robot, intent: Intent, touches: OwnTouches) -> Intent:
    if touches.taking and 0 < intent.kick < _RESTART_KICK:
        intent = intent._replace(kick=_RESTART_KICK)
    if robot.id == touches.carrier and _must_let_go(world, robot, touches):
        return intent._replace(dribble=False, spin=0.0 if world.carry_left <= 0 else intent.spin)
    return intent._replace(dribble=False) if intent.dribble and not world.can_dribble else intent


def _must_let_go(world: World, robot: Robot, touches: OwnTouches) -> bool:
    """At the dribble's limit, or too fast to stop by then."""
    outwards = robot.velocity.dot((world.ball.position - touches.carried_from).unit())
    braking = max(outwards, 0.0) ** 2 / (2 * world.limits.max_acceleration)
    return world.carry_left <= max(braking - 0.05, 0.0)


def while_carrying(world: World, robot: Robot, velocity: Vec, touches: OwnTouches) -> Vec:
    """Slow down for the dribble's limit, and there back off: the next touch starts a new one."""
    ball = world.ball
    if world.carry_left <= 0:
        away = (robot.position - ball.position).unit()
        return away * (_BACKING_SPEED + max(ball.velocity.dot(away), 0.0))
    carried = ball.position - touches.carried_from
    velocity = _arriving(world, robot, velocity, -carried.unit(), world.carry_left, _CREEP_SPEED)
    # A robot that crosses the circle at a slant reaches its edge too.
    ahead, limit = robot.velocity.unit(), carried.length + world.carry_left
    chord = sqrt(limit**2 - ahead.cross(carried) ** 2) - ahead.dot(carried)
    return _arriving(world, robot, velocity, -ahead, chord, _CREEP_SPEED)


def while_taking(world: World, robot: Robot, velocity: Vec, kicking: bool) -> Vec:
    """At a restart, touch the ball only gently, and only with a kicker that is about to fire."""
    offset, limits = world.ball.position - robot.position, world.limits
    ahead, aside = offset.rotated(-robot.heading)
    away, distance = -offset.unit(), offset.length
    if kicking and ahead > 0 and abs(aside) < 0.4 * limits.kicker_width:
        gap = max(distance - world.contact - 0.03, 0.0)
        return _arriving(world, robot, velocity, away, gap, _TOUCH_SPEED)
    gap = distance - limits.radius - world.settings.ball.radius - _STAND_OFF
    return brake_first(velocity, robot.velocity, away, gap, limits.max_acceleration)


def _arriving(
    world: World, robot: Robot, velocity: Vec, away: Vec, gap: float, speed: float
) -> Vec:
    acceleration = 0.8 * world.limits.max_acceleration
    return brake_to_touch(velocity, robot.velocity, away, gap, acceleration, speed)
