"""How a round robot takes the ball somewhere."""

from math import asin, copysign

from coach import Intent, Vec
from coach.model.ball_model import position_after
from coach.model.geometry import wrap
from coach.strategies.reactive import Player
from coach.strategies.subsumption.avoidance import avoiding

DRIBBLE_POINT = 0.05  # behind the ball, so within the robot's reach: steering there pushes it
_CENTRING = 2.0  # how much sooner than the gap to the ball an error to the side is closed
_PACE = 0.85  # of the top speed; the rest is for steering
_BERTH = 1.15  # times the touching distance, when going round the ball
_LOOK_AHEAD = 1.0  # seconds

# Radians off the target line.
_BEHIND = 0.5
_FACING = 1.0
_AIMED = 0.04


def dribble(player: Player, target: Vec, power: float | None) -> Intent:
    """Push the ball to a target or, given a power, kick it there."""
    world, ball = player.world, _meeting_point(player)
    if abs(ball.towards(target, -world.contact).y) > world.field.half_width - world.limits.radius:
        # There is no room between the ball and the wall: kick at the target's image in the wall.
        target = Vec(target.x, copysign(world.field.width, ball.y) - target.y)
        power = world.kicker.max_power
    # On the table every touch turns the ball to the left.
    line = (target - ball).unit().rotated(-world.kicker.deflection)
    contesting = player.ball_distance < 2 * world.contact
    move = avoiding(
        player, _steer(player, ball, line), player.mates if contesting else world.robots
    )
    askew = abs(wrap(player.robot.heading - line.angle))
    if power is None or askew > _AIMED:
        push = min(_PACE * world.limits.max_speed, player.power_to(target))
        power = push if askew < _FACING else 0.0
    return move._replace(heading=line.angle, kick=power)


def _meeting_point(player: Player) -> Vec:
    """About where the ball will be when the player gets to it."""
    world = player.world
    seconds = max(player.ball_distance - world.contact, 0.0) / world.limits.max_speed
    ahead = position_after(world.ball, min(seconds, _LOOK_AHEAD), world.settings.ball)
    return world.field.inside(ahead, world.settings.ball.radius)


def _steer(player: Player, ball: Vec, line: Vec) -> Intent:
    """To just behind the ball on the line, or as near as the walls allow, without bumping it."""
    world, here = player.world, player.position
    push = (ball - world.field.inside(ball - line * world.contact, world.limits.radius)).unit()
    round_to_go = wrap(push.angle - here.bearing(ball))
    if abs(round_to_go) > _BEHIND:
        clearance = min(_BERTH * world.contact / max(here.distance(ball), 1e-9), 1.0)
        tangent = (ball - here).rotated(-copysign(asin(clearance), round_to_go))
        return player.run(tangent, "go round")
    spot = ball - push * (DRIBBLE_POINT * player.scale.body)
    aside = push.left() * push.cross(here - ball)
    return player.run(spot - here - aside * _CENTRING, "dribble")
