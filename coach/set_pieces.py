"""Where robots stand while play is stopped, and how they take penalties and place the ball."""

from collections.abc import Sequence

from coach import skills
from coach.geometry import Vec
from coach.intent import Intent, Intents
from coach.referee.state import Phase
from coach.scene import Robot
from coach.skills.keeping import in_front_of_area, last_stand
from coach.skills.placing import place_ball
from coach.world import World, nearest

# Shares of the half length and half width, in the order in which they are filled.
_FORMATION = (
    (-0.45, 0.2),
    (-0.45, -0.2),
    (-0.12, 0.55),
    (-0.12, -0.55),
    (-0.55, 0.55),
    (-0.55, -0.55),
    (-0.3, 0.0),
    (-0.3, 0.8),
    (-0.3, -0.8),
    (-0.6, 0.0),
)
_PENALTY_DISTANCE = 1.2  # behind the ball; the rule says 1 m


def line_up(world: World) -> Intents:
    """A keeper, one robot at the ball, and the rest in formation."""
    game, field = world.game, world.field
    ball = world.ball.position if game.spot is None else game.spot
    ours = (game.next_taker if game.phase is Phase.STOP else game.taker) is world.team
    penalty = game.phase in (Phase.PREPARE_PENALTY, Phase.PENALTY)
    free, intents = list(world.ours), {}

    def take(robot: Robot | None) -> Robot:
        assert robot is not None
        free.remove(robot)
        return robot

    keeper = world.robot(world.keeper_id)
    if world.keeper_id is None and (len(free) > 1 or not ours):
        keeper = nearest(free, field.our_goal)
    if keeper and (len(free) > 1 or not ours):
        intents[keeper.id] = _keep(world, take(keeper), ball, penalty and not ours).named("Keeper")
    if free and (ours or not penalty):
        first = take(nearest(free, world.ball.position if ours else ball))
        intents[first.id] = (_take if ours else _face)(world, first, ball)
    spots = _behind_penalty(world, ball, ours) if penalty else _formation(world, ball)
    for spot in spots[: len(free)]:
        robot = take(nearest(free, spot))
        intents[robot.id] = skills.go_to(world, robot, spot).named("Formation")
    return intents


def send_off(world: World, robot: Robot) -> Intent:
    """A robot too many waits on the touch line by the halfway line, to be taken off."""
    spot = Vec(-(1 + robot.id % 4) * 2.5 * world.limits.radius, -world.field.half_width)
    return skills.go_to(world, robot, spot).named("Sent off")


def _keep(world: World, robot: Robot, ball: Vec, facing_penalty: bool) -> Intent:
    goal = world.field.our_goal
    if facing_penalty and robot.id == world.keeper_id and ball.distance(world.ball.position) < 0.08:
        return skills.go_to(world, robot, goal + Vec(world.limits.radius / 2, 0.0))
    if world.game.phase is Phase.PENALTY:
        return skills.keep_goal(world, robot)
    return skills.go_to(world, robot, last_stand(world, robot, goal, ball), ball)


def _take(world: World, robot: Robot, ball: Vec) -> Intent:
    phase, goal = world.game.phase, world.field.their_goal
    if phase is Phase.PLACEMENT:
        return place_ball(world, robot, ball).named("Placer")
    if phase is Phase.PENALTY:
        return _penalty(world, robot).named("Shooter")
    spot = ball.towards(goal, -(world.limits.radius + 0.1))
    return skills.go_to(world, robot, spot, ball).named("Taker")


def _penalty(world: World, robot: Robot) -> Intent:
    """Tap the ball forwards until in range, then shoot at the corner that the keeper leaves."""
    field, ball = world.field, world.ball.position
    if ball.distance(field.their_goal) > field.area_depth + 1.5:
        point = ball.towards(field.their_goal, 0.8)
        return skills.pass_to(world._replace(can_dribble=False), robot, point, extra=0.0)
    keeper = nearest(world.theirs, field.their_goal)
    side = -1.0 if keeper and keeper.position.y > ball.y * 0.2 else 1.0
    aim = field.their_goal + Vec(0.0, side * 0.36 * field.goal_width)
    return skills.kick(world, robot, aim, world.kicker.max_power, spread=0.06 * field.goal_width)


def _face(world: World, robot: Robot, ball: Vec) -> Intent:
    distance = max(world.settings.rules.stop_distance, world.field.centre_radius)
    spot = ball.towards(world.field.our_goal, distance + world.limits.radius + 0.06)
    if world.keeper_id is None:  # leave the keeper its place
        post = in_front_of_area(world, world.field.our_goal, ball)
        if spot.distance(post) < 2.5 * world.limits.radius or spot.x < post.x:
            spot = post + Vec(
                0.1, -3 * world.limits.radius if ball.y > 0 else 3 * world.limits.radius
            )
    return skills.go_to(world, robot, spot, ball).named("Blocker")


def _formation(world: World, ball: Vec) -> Sequence[Vec]:
    """The formation follows the ball up and down the field, but for a kick-off."""
    field = world.field
    kickoff = {Phase.PREPARE_KICKOFF, Phase.KICKOFF} & {world.game.phase, world.game.next_phase}
    shift = 0.0 if kickoff else 0.35 * ball.x
    return [Vec(x * field.half_length + shift, y * field.half_width) for x, y in _FORMATION]


def _behind_penalty(world: World, ball: Vec, ours: bool) -> Sequence[Vec]:
    x = ball.x + (-_PENALTY_DISTANCE if ours else _PENALTY_DISTANCE)
    side = world.field.half_width * (1 if ours else -1)
    return [Vec(x, side * (0.95 - 0.09 * index)) for index in range(len(_FORMATION))]
