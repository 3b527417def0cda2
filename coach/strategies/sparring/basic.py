"""A keeper, a striker and three backs, who kick whenever they can."""

from coach import Intent, Vec
from coach.strategies.reactive import Player, ReactiveTeam

NEAR_BALL = 0.5
ELBOW_ROOM = 0.3
TOUCHING = 0.06

ROLES = ("Back", "Left wing", "Striker", "Right wing")
BY_NEED = ("Striker", "Back", "Left wing", "Right wing")
ASIDE = {"Back": 0.0, "Left wing": 0.7, "Right wing": -0.7}


class Basic(ReactiveTeam):
    name = "basic"

    def decide(self, player: Player) -> Intent:
        role = player.role(ROLES, BY_NEED)
        return _move(player, role).named(role)


def _move(player: Player, role: str) -> Intent:
    ball, scale = player.ball, player.scale
    if role != "Striker" and (mate := player.crowded_by(player.mates, ELBOW_ROOM)):
        move = player.run_from(mate)
        return player.on_the_ball(move, kick=True) if player.is_round else move
    if player.ball_distance < (0.1 if player.is_keeper else 0.3) * scale.body:
        return player.on_the_ball(player.run(ball - player.position, "charge"), kick=True)
    if player.ball_distance < NEAR_BALL * scale.length or role == "Striker":
        spot = player.behind(ball, TOUCHING * scale.body)
        return player.on_the_ball(player.run_to(spot, "get behind"), kick=True)
    if player.is_keeper:
        return player.run_to(ball.between(player.world.field.our_goal), "guard")
    spot = player.behind(ball, 0.3 * scale.length) + Vec(0.0, ASIDE[role] * scale.width)
    return player.run_to(spot, "support")
