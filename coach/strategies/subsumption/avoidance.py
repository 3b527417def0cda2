"""Collision avoidance: every robot in the way has a repulsion field."""

from collections.abc import Iterable
from math import copysign

from coach import Intent, Robot
from coach.strategies.reactive import Player

_REACH = 0.1  # between rims
_SWIRL = 1.2


def avoiding(player: Player, move: Intent, robots: Iterable[Robot]) -> Intent:
    """The same move at the same speed, bent round the robots that are in its way."""
    if move.velocity is None:
        return move
    here, ahead = player.position, move.velocity.unit()
    reach, rims = _REACH * player.scale.body, 2 * player.world.limits.radius
    horizon = min(rims + reach, here.distance(move.target) + rims)
    room = player.world.field.margin - player.world.limits.radius
    direction = ahead
    for other in robots:
        distance = here.distance(other.position)
        if not 0 < distance < horizon:
            continue
        towards = (other.position - here) / distance
        strength = min(1 - (distance - rims) / reach, 1.0) * max(towards.dot(ahead), 0.0)
        # A field that only pushed back would stop a robot dead before one that is dead ahead.
        swirl = towards.left() * copysign(_SWIRL, towards.cross(ahead))
        if not player.world.field.contains(other.position + swirl.unit() * rims, room):
            swirl = -swirl  # no room between it and the wall
        direction += (swirl - towards) * strength
    if direction is ahead:
        return move
    return move._replace(velocity=direction.unit() * move.velocity.length)
