"""Identical players and no keeper: the nearest goes for the ball, and the rest spread round it."""

from math import radians

from coach import Intent, Vec
from coach.model.geometry import ZERO
from coach.strategies.reactive import Player, ReactiveTeam

AT_BALL = 0.12
POST = 0.21
SWERVE = radians(60)


class Brian(ReactiveTeam):
    name = "brian"

    def decide(self, player: Player) -> Intent:
        if _has_ball(player) or player.wall_is_in_the_way:
            move = player.run(player.ball - player.position, "run through")
            return player.on_the_ball(move, _should_kick(player)).named("Dribbler")
        if player.may_play(player.robot) and player.nearest_to_ball(tolerance=0.05):
            if player.is_round:
                return _get_behind(player).named("Chaser")
            return player.take_to_goal(_should_kick(player)).named("Chaser")
        if player.position.x > 0 and _is_rearmost(player):
            return player.run_to(ZERO, "go back").named("Rearmost")
        return _spread(player).named("Support")


def _has_ball(player: Player) -> bool:
    """Whether it is near, and lies between their posts as the player sees them."""
    here, ball = player.position, player.ball
    if player.ball_distance > AT_BALL * player.scale.body or ball.x <= here.x:
        return False
    goal, post = player.world.field.their_goal, Vec(0.0, POST * player.scale.goal)
    return here.bearing(goal - post) < here.bearing(ball) < here.bearing(goal + post)


def _should_kick(player: Player) -> bool:
    """The original means to shoot near the goal, but does so half way there. This does both."""
    length, half_way = player.scale.length, player.world.field.their_goal / 2
    deep = player.position.x < -1.0 * length
    return deep or player.in_range(0.3) or player.position.distance(half_way) < 0.15 * length


def _get_behind(player: Player) -> Intent:
    scale = player.scale
    direction = player.ball - Vec(0.08 * scale.body, 0.0) - player.position
    if player.ball_distance > AT_BALL * scale.body:
        return player.run(direction, "get behind")
    swerve = SWERVE if player.position.y > 0.1 * scale.width else -SWERVE
    return player.run(direction.rotated(swerve), "swerve")


def _is_rearmost(player: Player) -> bool:
    goal = player.world.field.our_goal
    distance = player.position.distance(goal)
    return all(mate.position.distance(goal) >= distance for mate in player.mates)


def _spread(player: Player) -> Intent:
    other = player.crowded_by(player.world.theirs, 0.12) or player.crowded_by(player.mates, 0.24)
    return player.run_from(other) if other else player.run_to(player.ball, "follow")
