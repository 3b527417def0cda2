"""What the players without the ball do."""

from coach import Intent, Vec
from coach.model.ball_model import resting_point
from coach.model.geometry import nearest_on_segment
from coach.strategies.reactive import Player
from coach.strategies.subsumption.avoidance import avoiding

HOME = 0.5
SPACING = 0.3
REPULSION = 0.02
OPEN_SPOT = Vec(-1.0, 0.6)  # from their goal
ARRIVED = 0.1
_PASS_REACH = 0.3


def keep_goal(player: Player) -> Intent:
    return player.run_to(player.goal_mouth(0.04), "guard")


def defend(player: Player) -> Intent:
    """Run home, pushed apart from teammates on the way."""
    field, here, length = player.world.field, player.position, player.scale.length
    homewards = (field.our_goal - here) / length
    at_area = here.x < 0 and field.in_area(here, 3 * player.world.limits.radius)
    if homewards.length < HOME or at_area:
        return player.stand()
    for mate in player.mates:
        gap = player.to_rim(mate) / length
        if 0 < gap < SPACING:
            homewards += (here - mate.position).unit() * (REPULSION / gap**2)
    return avoiding(player, player.run(homewards, "go home"), player.world.robots)


def get_open(player: Player) -> Intent:
    """Wait upfield, and step into the way of a pass."""
    world, scale, here = player.world, player.scale, player.position
    end = resting_point(world.ball, world.settings.ball)
    meeting = nearest_on_segment(here, player.ball, end)
    coming = world.ball.velocity.dot(here - player.ball) > 0 and world.ball.velocity.x > 0
    if coming and here.distance(meeting) < _PASS_REACH * scale.length:
        spot = player.behind(meeting, 1.5 * world.contact) if player.is_round else meeting
        return player.run_to(spot, "meet the pass")
    spot = world.field.their_goal + Vec(OPEN_SPOT.x * scale.length, OPEN_SPOT.y * scale.width)
    if here.distance(spot) < ARRIVED * scale.length:
        return player.stand()
    return avoiding(player, player.run_to(spot, "get open"), world.robots)


def follow(player: Player) -> Intent:
    """Run at the ball, but leave the teammate who has it room to play."""
    spot = player.ball.towards(player.position, 3 * player.world.contact)
    if player.position.x > player.ball.x:
        spot = player.behind(player.ball, 3 * player.world.contact)
    return avoiding(player, player.run_to(spot, "follow"), player.world.robots)
