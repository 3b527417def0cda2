"""Where robots stand while play is stopped, and how they take penalties and place the ball."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from coach import skills
from coach.compliance.zones import Capsule, Zones
from coach.model.geometry import ZERO, Vec
from coach.model.intent import Intent, Intents
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.referee.spots import substitution_spot
from coach.referee.state import Phase
from coach.skills.keeping import in_front_of_area, rearmost_post
from coach.skills.placing import place_ball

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
_LOOK_AHEAD = 0.2  # seconds: of two robots equally near a post, the one on its way there wins
_TAKER_ROOM = 0.55  # beyond the stop distance


def line_up(world: World) -> Intents:
    """A keeper, one robot at the ball, and the rest in formation.

    Each post goes to the robot nearest to it. That robot then only gets nearer, so it keeps it.
    """
    game = world.game
    ball = world.ball.position if game.spot is None else game.spot
    ours = (game.next_taker if game.phase is Phase.STOP else game.taker) is world.team
    penalty = world.restart is Phase.PENALTY and game.phase is not Phase.PLACEMENT
    post = _post_at_ball(world, ball, ours)
    free, intents = list(world.ours), {}
    keeper = _keeper(world, ball, post) if len(free) > (1 if ours else 0) else None
    if keeper:
        free.remove(keeper)
        intents[keeper.id] = _keep(world, keeper, ball).named("Keeper")
    if free and (ours or not penalty):
        robot = _ball_player(world, free, post)
        free.remove(robot)
        intents[robot.id] = _at_ball(world, robot, ball, post, ours)
    spots = _behind_penalty(world, ball, ours) if penalty else _formation(world, ball)
    for spot in islice(spots, len(free)):
        post = _out_of_the_way(world, spot)
        robot = min(free, key=partial(_travel_cost, post=post))
        free.remove(robot)
        intents[robot.id] = skills.go_to(world, robot, post).named("Formation")
    return intents


def take_ball(world: World) -> dict[int, Intent]:
    """Of `line_up`, only the robot that will take our free kick, or that places the ball."""
    game, outfield = world.game, [robot for robot in world.ours if robot.id != world.keeper_id]
    placing = game.phase is Phase.PLACEMENT
    if not outfield or not (world.our_restart if placing else world.restart_is_ours):
        return {}
    ball = game.spot or world.ball.position
    post = _post_at_ball(world, ball, ours=True)
    robot = _ball_player(world, outfield, post)
    return {robot.id: _at_ball(world, robot, ball, post, ours=True)}


def make_way(world: World, intent: Intent) -> Intent:
    """The same intent, clear of our own ball placement. The rules keep us clear of theirs."""
    if world.game.phase is not Phase.PLACEMENT or not world.our_restart:
        return intent
    return intent._replace(
        target=_out_of_the_way(world, intent.target), velocity=None, dribble=False
    )


def _post_at_ball(world: World, ball: Vec, ours: bool) -> Vec:
    if ours and world.game.phase in (Phase.PLACEMENT, Phase.PENALTY):
        return world.ball.position
    return _behind_ball(world, ball) if ours else before_ball(world, ball, world.field.our_goal)


def _ball_player(world: World, robots: Sequence[Robot], post: Vec) -> Robot:
    placing = world.game.phase is Phase.PLACEMENT and world.our_restart
    able = [robot for robot in robots if placing and world.limits_of(robot).dribbler]
    return min(able or robots, key=partial(_travel_cost, post=post))


def _at_ball(world: World, robot: Robot, ball: Vec, post: Vec, ours: bool) -> Intent:
    if ours and world.game.phase is Phase.PENALTY:
        return _penalty(world.of(robot), robot).named("Shooter")
    if ours and world.game.phase is Phase.PLACEMENT:
        return place_ball(world, robot, ball).named("Placer")
    return skills.go_to(world, robot, post, ball).named("Taker" if ours else "Blocker")


def send_off(world: World, robot: Robot) -> Intent:
    """A robot that is carded or called off waits where its handler may take it during play."""
    playing = {other.id for other in world.ours}
    rank = sum(
        r.team is robot.team and r.id < robot.id and r.id not in playing for r in world.robots
    )
    spot = substitution_spot(world.settings, world.limits.radius, rank, robot.position.y)
    return skills.go_to(world, robot, spot, ZERO).named("Sent off")


def _travel_cost(robot: Robot, post: Vec) -> float:
    """The squared distance, so that robots with posts in one line do not overtake each other."""
    return post.distance(robot.position + robot.velocity * _LOOK_AHEAD) ** 2


def _keeper(world: World, ball: Vec, other_post: Vec) -> Robot | None:
    """Where any robot may keep goal, the one that leaves the least way to go to both posts."""
    if world.keeper_id is not None:
        return world.robot(world.keeper_id)
    goal_post = rearmost_post(world, world.ours[0], world.field.our_goal, ball)

    def together(keeper: Robot) -> float:
        others = (_travel_cost(robot, other_post) for robot in world.ours if robot is not keeper)
        return _travel_cost(keeper, goal_post) + min(others, default=0.0)

    return min(world.ours, key=together)


def _out_of_the_way(world: World, post: Vec) -> Vec:
    """Leave the taker, the blocker or the placer room, so that nobody takes over by chance."""
    game, ball = world.game, world.ball.position
    placing = game.phase is Phase.PLACEMENT
    if not (placing or world.settings.rules.league):
        return post
    room = world.settings.rules.stop_distance + _TAKER_ROOM
    way = Capsule(ball, game.spot if game.spot and placing else ball, room)
    return Zones((), way).legal_target(post, world.field, world.limits.radius)


def _keep(world: World, robot: Robot, ball: Vec) -> Intent:
    if world.game.phase is Phase.PENALTY:
        return skills.keep_goal(world, robot)
    post = rearmost_post(world, robot, world.field.our_goal, ball)
    if world.game.phase is Phase.PLACEMENT and world.our_restart:
        post = _out_of_the_way(world, post)
    return skills.go_to(world, robot, post, ball)


def _behind_ball(world: World, ball: Vec) -> Vec:
    room = world.settings.rules.stop_distance if world.game.phase is Phase.STOP else 0.1
    return ball.towards(world.field.their_goal, -(world.limits.radius + room))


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


def before_ball(world: World, ball: Vec, target: Vec) -> Vec:
    """As near to their restart as the rules allow, in the way of a kick at `target`."""
    distance = max(world.settings.rules.stop_distance, world.field.centre_radius)
    spot = ball.towards(target, distance + world.limits.radius + 0.06)
    if world.keeper_id is None:  # leave the keeper its place
        post = in_front_of_area(world, world.field.our_goal, ball)
        if spot.distance(post) < 2.5 * world.limits.radius or spot.x < post.x:
            spot = post + Vec(0.1, (-3 if ball.y > 0 else 3) * world.limits.radius)
    return spot


def _formation(world: World, ball: Vec) -> Iterator[Vec]:
    """The formation follows the ball up and down the field, but for a kick-off."""
    field = world.field
    kickoff = {Phase.PREPARE_KICKOFF, Phase.KICKOFF} & {world.game.phase, world.game.next_phase}
    shift = 0.0 if kickoff else 0.35 * ball.x
    return (Vec(x * field.half_length + shift, y * field.half_width) for x, y in _FORMATION)


def _behind_penalty(world: World, ball: Vec, ours: bool) -> Iterator[Vec]:
    back = -1.0 if ours else 1.0
    mark = max(ball.x * back, world.field.length / 6)  # the ball moves on, and nobody follows
    x = back * (mark + _PENALTY_DISTANCE)
    side = world.field.half_width * (1 if ours else -1)
    return (Vec(x, side * (0.95 - 0.09 * index)) for index in range(len(_FORMATION)))
