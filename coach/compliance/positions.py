"""Where the league wants robots to stand for a kick-off or a penalty."""

from coach.model.geometry import ZERO, Vec, clamp
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.referee.state import Phase

_BEHIND_PENALTY = 1.05  # the rule says 1 m
_HALFWAY_ROOM = 0.03


def restart_position(world: World, robot: Robot, intent: Intent, kicked: bool) -> Intent:
    phase, ball, radius = world.game.phase, world.ball.position, world.limits.radius
    kickoff = phase is Phase.PREPARE_KICKOFF or phase is Phase.KICKOFF
    if not (kickoff or phase is Phase.PREPARE_PENALTY or phase is Phase.PENALTY):
        return intent
    if (
        world.our_restart
        and phase is not Phase.PREPARE_KICKOFF
        and robot is nearest(world.ours, ball)
    ):
        return intent
    if (
        world.game.shootout
        and phase is Phase.PENALTY
        and (world.our_restart or robot.id != world.keeper_id)
    ):
        return Intent(
            robot.position, robot.heading, "wait", ZERO, 0.0, avoid_robots=False, role=intent.role
        )
    x, y = intent.target
    if kickoff:
        x = min(x, -radius - _HALFWAY_ROOM)
    elif world.our_restart:
        x = min(x, ball.x - _BEHIND_PENALTY - radius)
    elif robot.id != world.keeper_id:
        x = max(x, ball.x + _BEHIND_PENALTY + radius)
    elif not kicked:
        post = world.field.goal_width / 2 - radius
        x, y = radius / 2 - world.field.half_length, clamp(y, -post, post)
    if (x, y) == intent.target:
        return intent
    return intent._replace(target=Vec(x, y), velocity=None, drift=ZERO)
