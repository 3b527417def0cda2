"""Taking the ball to their goal, or to an open teammate."""

from coach import Intent
from coach.model.ball_model import resting_point
from coach.strategies.reactive import Player
from coach.strategies.reactive.player import KICK_RANGE
from coach.strategies.subsumption.actions import follow
from coach.strategies.subsumption.dribbling import dribble
from coach.strategies.subsumption.passing import open_teammate
from coach.strategies.subsumption.perceptions import first_to_ball
from coach.strategies.subsumption.shooting import way_to_goal

SHOOTING_RANGE = 0.5
LEAD = 0.2  # a pass goes this far goalwards of its receiver
_ON_ITS_WAY = 0.25  # a pass that will stop this near its target is left to the receiver


def attack(player: Player) -> Intent:
    world, length = player.world, player.scale.length
    if not player.is_round and not first_to_ball(player):
        return follow(player)  # two dribblers on one ball only hold each other up
    in_range = player.in_range(SHOOTING_RANGE)
    mate = None if in_range else open_teammate(player)
    if mate is None:
        if not player.is_round:
            return player.take_to_goal(kick=in_range)
        target, shoot = way_to_goal(player, in_range)
        return dribble(player, target, world.kicker.max_power if shoot else None)
    target = mate.position.towards(world.field.their_goal, LEAD * length)
    world.draw.line((player.ball, target), layer="lanes")
    if resting_point(world.ball, world.settings.ball).distance(target) < _ON_ITS_WAY * length:
        return player.stand()._replace(state="let it run")
    if not player.is_round:
        return player.kick_to(target)._replace(state="pass")
    # Waiting until the target is in shooting range would mean never passing: by then the
    # teammate is too near to be a candidate. So the pass goes as soon as a kick can carry.
    in_reach = player.ball.distance(target) < KICK_RANGE * length
    power = player.power_to(target) if in_reach else None
    return dribble(player, target, power)._replace(state="pass")
