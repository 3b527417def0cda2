"""Five specialists, one of whom does nothing but stand in the way of the other keeper."""

from math import copysign, radians

from coach import Intent, Vec, nearest
from coach.model.geometry import ZERO, wrap
from coach.strategies.reactive import Player, ReactiveTeam

ROLES = ("Backup", "Blocker", "Striker", "Centre")
BY_NEED = ("Striker", "Backup", "Centre", "Blocker")

BEHIND = 0.108
ELBOW_ROOM = 0.084
AT_BALL = 0.24
LINED_UP = radians(18)
AIMED = radians(22.5)
SHOOTING_RANGE = 0.9


class DTeam(ReactiveTeam):
    name = "dteam"

    def decide(self, player: Player) -> Intent:
        role = player.role(ROLES, BY_NEED)
        return _move(player, role).named(role)


def _move(player: Player, role: str) -> Intent:
    if role == "Keeper":
        return _keep_goal(player)
    if role == "Blocker":
        return _block(player)
    if role == "Striker" or player.nearest_to_ball():
        return _drive(player)
    if role == "Backup":
        return _get_behind(player, player.ball - Vec(0.18 * player.scale.length, 0.0))
    return _get_behind(player, ZERO)


def _keep_goal(player: Player) -> Intent:
    here, scale = player.position, player.scale
    if player.ball.x < here.x:
        return player.on_the_ball(player.run(player.ball - here, "chase"), kick=True)
    post = player.goal_mouth(0.0)
    line = post.x - player.world.limits.radius
    if here.x - line > 0.084 * scale.body or abs(here.y) > 0.255 * scale.goal:
        return player.run_to(Vec(post.x, 0.0), "return")
    if abs(post.y - here.y) < 0.009 * scale.body:
        return player.stand()
    return player.run_to(post, "track")


def _block(player: Player) -> Intent:
    goal, theirs = player.world.field.their_goal, player.world.theirs
    keeper = nearest(theirs, goal)
    if keeper is None:
        return _get_behind(player, goal)
    if nearest(theirs, player.position) is not keeper and (dodge := _dodge(player)):
        return dodge
    return player.run_to(keeper.position.towards(goal, 0.06 * player.scale.body), "block")


def _drive(player: Player) -> Intent:
    here, goal = player.position, player.world.field.their_goal
    in_range = player.in_range(SHOOTING_RANGE)
    at_ball = player.ball_distance < AT_BALL * player.scale.body
    if at_ball and abs(wrap(here.bearing(player.ball) - here.bearing(goal))) < LINED_UP:
        aimed = abs(wrap(player.robot.heading - here.bearing(goal))) < AIMED
        kick = in_range and (aimed or not player.is_round)
        return player.on_the_ball(player.run(goal - here, "drive"), kick)
    if player.wall_is_in_the_way:
        return player.on_the_ball(player.run(player.ball - here, "dig out"), in_range)
    return _get_behind(player, player.ball) if player.is_round else player.take_to_goal(in_range)


def _get_behind(player: Player, point: Vec) -> Intent:
    offset = player.behind(point, BEHIND * player.scale.body) - point
    side = player.position - point
    if offset.dot(side) >= 0:
        return _dodge(player) or player.run_to(point + offset, "get behind")
    beside = offset.left() * copysign(1.0, offset.cross(side))
    # Aiming a little past the side carries the player over to the right half.
    return _dodge(player) or player.run(point + beside + offset * 0.1 - player.position, "go round")


def _dodge(player: Player) -> Intent | None:
    for robots in (player.mates, player.world.theirs):
        if other := player.crowded_by(robots, ELBOW_ROOM):
            return player.run_from(other)
    return None
