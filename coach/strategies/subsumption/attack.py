"""Taking the ball to their goal, or to an open teammate."""

from math import asin, copysign

from coach import Intent, Vec
from coach.ball_model import position_after
from coach.geometry import wrap
from coach.strategies.reactive import Player
from coach.strategies.reactive.player import KICK_RANGE
from coach.strategies.subsumption.avoidance import avoiding
from coach.strategies.subsumption.passing import open_teammate

SHOOTING_RANGE = 0.5
LEAD = 0.2  # a pass goes this far goalwards of its receiver
DRIBBLE_POINT = 0.05  # behind the ball, so within the robot's reach: steering there pushes it
_AIMED = 0.12
_STEERING = 1.0
_CENTRING = 2.0
_BERTH = 1.15
_LOOK = 1.0
_BEHIND = 0.5  # radians from the target line, within which a touch sends the ball forwards


def attack(player: Player) -> Intent:
    world, ball = player.world, player.ball
    shooting = player.in_range(SHOOTING_RANGE)
    mate = None if shooting else open_teammate(player)
    if mate is None:
        move = _dribble(player, player.open_goal(), shooting)
        return move if player.is_round else player.on_the_ball(move, shooting)
    target = mate.position.towards(world.field.their_goal, LEAD * player.scale.length)
    world.draw.line((ball, target), layer="lanes")
    if not player.is_round:
        return player.kick_to(target)._replace(state="pass")
    # Waiting until the target is in shooting range would mean never passing: by then the
    # teammate is too near to be a candidate. So the pass goes as soon as a kick can carry.
    in_reach = ball.distance(target) < KICK_RANGE * player.scale.length
    return _dribble(player, target, in_reach)._replace(state="pass")


def _dribble(player: Player, target: Vec, kick: bool) -> Intent:
    """Steer to just behind the ball on the target line, going round it from the wrong side."""
    world, here, speed = player.world, player.position, player.world.limits.max_speed
    ball = _meeting_point(player)
    target, banking = _playable(player, ball, target)
    kick = kick or banking
    # A push adds to the ball's motion, so it must cancel any drift across the line.
    line = (target - ball).unit()
    drift = line.left() * line.cross(world.ball.velocity)
    push = line if kick else (line * speed - drift * _STEERING).unit()
    stance = world.field.inside(ball - push * world.contact, world.limits.radius)
    push = (ball - stance).unit()
    round_to_go = wrap(push.angle - here.bearing(ball))
    if abs(round_to_go) > _BEHIND:
        clearance = min(_BERTH * world.contact / max(here.distance(ball), 1e-9), 1.0)
        tangent = (ball - here).rotated(-copysign(asin(clearance), round_to_go))
        move = player.run(tangent, "go round")
    else:
        spot = ball - push * (DRIBBLE_POINT * player.scale.body)
        aside = push.left() * push.cross(here - ball)
        move = player.run(spot - here - aside * _CENTRING, "dribble")
    contesting = player.ball_distance < 2 * world.contact
    move = avoiding(player, move, player.mates if contesting else world.robots)
    aimed = abs(wrap(player.robot.heading - line.angle)) < _AIMED
    power = world.kicker.max_power if kick and aimed else 0.0
    return move._replace(heading=line.angle, kick=power)


def _meeting_point(player: Player) -> Vec:
    """About where the ball will be when the player gets to it."""
    world = player.world
    seconds = min(max(player.ball_distance - world.contact, 0.0) / world.limits.max_speed, _LOOK)
    ahead = position_after(world.ball, seconds, world.settings.ball)
    return world.field.inside(ahead, world.settings.ball.radius)


def _playable(player: Player, ball: Vec, target: Vec) -> tuple[Vec, bool]:
    """With no room between the ball and a side wall, kick at the target's image in that wall."""
    world = player.world
    stance = ball.towards(target, -world.contact)
    if abs(stance.y) < world.field.half_width - world.limits.radius:
        return target, False
    return Vec(target.x, copysign(world.field.width, ball.y) - target.y), True
