"""Which part of their goal to go for."""

from math import copysign

from coach import Ball, Vec, nearest
from coach.model.ball_model import position_after
from coach.model.geometry import clamp
from coach.strategies.reactive import Player

_FAR_CORNER = 0.37  # of the goal's width, from its middle
_BEFORE_THE_POST = Vec(-0.18, 0.23)  # from their goal
_CLEAR = 1.15  # times the touching distance, by which a shot must miss the keeper
_STEP = 0.1  # seconds


def way_to_goal(player: Player, in_range: bool) -> tuple[Vec, bool]:
    """Where to take the ball, and whether to kick it there.

    A keeper that shadows the ball on its line stops every shot but one that goes across the goal
    faster than it can run. So against one the way leads past a post, for a shot at the far corner.
    """
    field, ball, scale = player.world.field, player.ball, player.scale
    goal = field.their_goal
    keeper = nearest(player.world.theirs, goal)
    if keeper is None or not _on_the_line(player, keeper.position):
        return player.open_goal(), in_range
    side = copysign(1.0, ball.y)
    corner = goal + Vec(0.0, -side * _FAR_CORNER * field.goal_width)
    if in_range and _outruns(player, keeper.position, corner):
        return corner, True
    depth, aside = _BEFORE_THE_POST
    return goal + Vec(depth * scale.length, side * aside * scale.goal), False


def _outruns(player: Player, keeper: Vec, aim: Vec) -> bool:
    """Whether a shot gets past a keeper that runs to stay level with it."""
    world, start = player.world, player.ball
    shot = Ball(start, (aim - start).unit() * world.kicker.max_power)
    post, stride = world.field.goal_width / 2, world.limits.max_speed * _STEP
    for step in range(1, 20):
        ball = position_after(shot, step * _STEP, world.settings.ball)
        if ball.distance(keeper) < world.contact * _CLEAR:
            return False
        if ball.x > keeper.x:
            return True
        keeper += Vec(0.0, clamp(clamp(ball.y, -post, post) - keeper.y, -stride, stride))
    return False


def _on_the_line(player: Player, point: Vec) -> bool:
    field, radius = player.world.field, player.world.limits.radius
    return point.x > field.half_length - 2 * radius and abs(point.y) < field.goal_width / 2 + radius
