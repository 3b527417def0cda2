"""Finding an open teammate."""

from coach import Robot, nearest
from coach.strategies.reactive import Player

SHORTEST_PASS = 0.5
CORRIDOR = 0.2  # to each side


def open_teammate(player: Player) -> Robot | None:
    """The nearest teammate who is ahead, far enough away, and not covered."""
    goal, shortest = player.world.field.their_goal, SHORTEST_PASS * player.scale.length
    depth = player.position.distance(goal)
    candidates = (
        mate
        for mate in player.mates
        if mate.position.distance(goal) < depth and player.to_rim(mate) > shortest
    )
    return nearest((mate for mate in candidates if not covered(player, mate)), player.position)


def covered(player: Player, mate: Robot) -> bool:
    """Whether an opponent is in the corridor towards a teammate. It has no far end."""
    along, half_width = (mate.position - player.position).unit(), CORRIDOR * player.scale.body
    offsets = (opponent.position - player.position for opponent in player.world.theirs)
    return any(along.dot(o) > 0 and abs(along.cross(o)) < half_width for o in offsets)
