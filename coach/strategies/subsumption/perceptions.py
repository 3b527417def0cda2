"""What a player notices, afresh every tick."""

from enum import StrEnum, auto

from coach import nearest
from coach.strategies.reactive import Player

CLOSE = 0.5
_RECEIVED = 0.16


class Perception(StrEnum):
    WE_HAVE_BALL = auto()
    I_HAVE_BALL = auto()
    CLOSER_TO_THEIR_GOAL = auto()
    CLOSE_TO_BALL = auto()
    UNMARKED = auto()
    BALL_GETS_PAST = auto()  # no behaviour needs this one: it is GetOpen's watch


def first_to_ball(player: Player) -> bool:
    """The keeper never kicks, so a ball that is nearest to it falls to the next player."""
    return nearest(filter(player.may_play, player.outfield), player.ball) is player.robot


def perceive(player: Player, latched: bool) -> set[Perception]:
    world, goal = player.world, player.world.field.their_goal
    closest = nearest((*world.ours, *world.theirs), player.ball)
    we_have_it = world.our_restart or (closest is not None and closest.team is world.team)
    i_have_it = we_have_it and first_to_ball(player)
    depth = player.position.distance(goal)
    # The only outfield player has nobody to get open for.
    foremost = len(player.outfield) > 1 and all(
        mate.position.distance(goal) >= depth for mate in player.mates
    )
    received = player.ball_distance < _RECEIVED * player.scale.body
    mine = i_have_it and (received or world.our_restart or world.ball_rests)
    past = mine or player.ball.distance(goal) < depth
    facts = (
        (Perception.WE_HAVE_BALL, we_have_it),
        (Perception.I_HAVE_BALL, i_have_it),
        (Perception.CLOSER_TO_THEIR_GOAL, foremost),
        (Perception.CLOSE_TO_BALL, player.ball_distance < CLOSE * player.scale.length),
        (Perception.UNMARKED, latched and foremost and not past),
        (Perception.BALL_GETS_PAST, past),
    )
    return {perception for perception, holds in facts if holds}
