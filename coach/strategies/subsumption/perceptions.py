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


def perceive(player: Player, latched: bool) -> set[Perception]:
    world, robot, goal = player.world, player.robot, player.world.field.their_goal
    contenders = [mate for mate in world.ours if player.may_play(mate)]
    holder = nearest(contenders if world.our_restart else [*contenders, *world.theirs], player.ball)
    depth = player.position.distance(goal)
    # The only outfield player has nobody to get open for.
    foremost = len(player.outfield) > 1 and all(
        mate.position.distance(goal) >= depth for mate in player.mates
    )
    received = player.ball_distance < _RECEIVED * player.scale.body
    mine = holder is robot and (received or world.our_restart or world.ball_rests)
    past = mine or player.ball.distance(goal) < depth
    facts = (
        (Perception.WE_HAVE_BALL, holder is not None and holder.team is world.team),
        (Perception.I_HAVE_BALL, holder is robot),
        (Perception.CLOSER_TO_THEIR_GOAL, foremost),
        (Perception.CLOSE_TO_BALL, player.ball_distance < CLOSE * player.scale.length),
        (Perception.UNMARKED, latched and foremost and not past),
        (Perception.BALL_GETS_PAST, past),
    )
    return {perception for perception, holds in facts if holds}
