"""Who goes for the ball, and where to meet it."""

from collections.abc import Sequence
from math import inf

from coach.model.ball_travel import arrival
from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.playbook.plans import Chase
from coach.playbook.situation import Situation
from coach.skills.keeping import shot_on_goal
from coach.skills.receiving import ball_is_coming
from coach.strategies.modern.predictions import MOVING_BALL, SHOT_SPEED, Interception, Predictions
from coach.strategies.modern.specs import is_a_pair
from coach.strategies.modern.threats import in_shooting_range
from coach.teams import Stance

HARD_SHOT = 2.6  # m/s: too fast to do anything with but stop
CAUTION = {Stance.DEFENSIVE: 1.5, Stance.NORMAL: 1.0, Stance.OFFENSIVE: 0.6}
_KEEPER_CAUTION = 0.15  # seconds by which a keeper must be first, to leave its goal
_PATIENCE = 0.25  # seconds worth giving up to meet the ball standing
_UNFIT_COST = 0.3  # seconds by which a robot must be quicker for each thing that it lacks
_SLOW_TURNS = 2.0  # rad/s
_STILL_BALL = 0.2  # m/s
_ROOM_TO_GO_ROUND = 0.6  # metres from the ball to any opponent
_ALONE_PATIENCE = 2.0  # seconds before a lone robot leaves its goal for their ball


def choose_chaser(
    situation: Situation, predictions: Predictions, robots: Sequence[Robot], keeper: Robot | None
) -> Chase | None:
    """Our first robot to the ball; if an opponent is sooner, the first that is not the keeper."""
    world, current = situation.world, situation.chase and situation.chase.robot_id
    meetings = {robot.id: predictions.interception(robot) for robot in robots}
    theirs, credit = predictions.their_interception(), predictions.parameters.chaser_credit

    def time(robot: Robot) -> float:
        return meetings[robot.id].time - (inf if robot.has_ball else credit * (robot.id == current))

    def cost(robot: Robot) -> float:
        return time(robot) + _UNFIT_COST * _shortcomings(world, robot)

    robot = min(robots, key=cost)
    if time(robot) > theirs.time:  # any of ours on the ball is better than one of theirs
        robot = min(robots, key=time)
    caution = _KEEPER_CAUTION * (robot is keeper and time(robot) > 0.2)
    first = situation.their_carrier is None and time(robot) + caution < theirs.time
    if situation.their_receiver and meetings[robot.id].hurried and len(world.ours) <= 2:
        first = False  # a lunge that misses would leave the receiver alone before the goal
    first = first and not _is_a_save(world, meetings[robot.id])
    if not (first or robot.has_ball or world.our_restart):
        alone = len(world.ours) == 1 and situation.age > _ALONE_PATIENCE
        spare = [other for other in robots if other is not keeper or alone]
        if not spare or not _presses(situation, predictions, robot := min(spare, key=cost)):
            return None
    meeting = meetings[robot.id]
    waits = meeting.ball_speed > MOVING_BALL and situation.their_carrier is None
    hurried = meeting.hurried and not ball_is_coming(world, robot, 1.5 * world.contact)
    point = _waiting_point(world, robot, meeting, theirs.time)
    if _goes_round(world, robot):
        return Chase(robot.id, point, from_behind=True)
    if not is_a_pair(world):
        # With two blockers behind it, a tackler can go round a carrier that shields the ball.
        carrier = situation.their_carrier
        marks = [
            post.mark.id
            for other in world.ours
            if (post := situation.posts.get(other.id)) and post.blocks and post.mark
            if other.position.distance(post.spot) < 2 * world.limits.radius
        ]
        in_range = in_shooting_range(world, predictions, theirs.point)
        contains = in_range and keeper is not None and not (carrier and marks.count(carrier.id) > 1)
        return Chase(robot.id, point, waits, hurried, contains)
    # The keeper has the shot, so the tackler takes the pass.
    mate = nearest([r for r in world.theirs if r is not situation.their_carrier], robot.position)
    screened = mate.position if mate and keeper and keeper is not robot else None
    return Chase(robot.id, point, waits, hurried, screened=screened)


def _goes_round(world: World, robot: Robot) -> bool:
    """A robot that turns slowly takes a still ball from behind, if it is left the time."""
    ball = world.ball
    if world.limits_of(robot).max_turn_rate > _SLOW_TURNS or ball.velocity.length > _STILL_BALL:
        return False
    gaps = (other.position.distance(ball.position) for other in world.theirs)
    return world.our_restart or all(gap > _ROOM_TO_GO_ROUND for gap in gaps)


def _shortcomings(world: World, robot: Robot) -> int:
    """Of a dribbler, a charged kicker and a sound battery, how many a robot lacks."""
    no_dribbler = not world.limits_of(robot).dribbler
    return no_dribbler + (not world.is_charged(robot)) + world.battery_is_low(robot)


def _is_a_save(world: World, meeting: Interception) -> bool:
    """Whether the ball is a shot that cannot be picked up well before the goal."""
    if world.keeper_id is not None or world.ball.velocity.length < SHOT_SPEED:
        return False
    late = meeting.point.x < -0.45 * world.field.half_length or meeting.ball_speed > HARD_SHOT
    return late and shot_on_goal(world) is not None


def _presses(situation: Situation, predictions: Predictions, robot: Robot) -> bool:
    """In a pair, a marker that goes for the ball leaves its own robot free to score."""
    world, parameters = situation.world, predictions.parameters
    if not is_a_pair(world) or len(world.theirs) < 2:
        return True
    if situation.their_receiver or world.ball.velocity.length > SHOT_SPEED:
        return False
    engaged = situation.chase is not None and situation.chase.robot_id == robot.id
    near = predictions.interception(robot).time < parameters.pair_pressing * (1 + engaged / 2)
    return near or situation.age > parameters.pair_patience * CAUTION[world.stance]


def _waiting_point(world: World, robot: Robot, meeting: Interception, their_time: float) -> Vec:
    """Wait for a ball that is coming anyway, unless an opponent could step in before."""
    ball, direction = world.ball, world.ball.velocity.unit()
    to_kicker = robot.position + Vec.polar(robot.heading, world.contact) - ball.position
    distance = direction.dot(to_kicker)
    if distance <= ball.position.distance(meeting.point):
        # One that stands at an angle, to shoot, would otherwise keep backing away from the ball.
        in_line = distance > 0 and abs(direction.cross(to_kicker)) < world.contact / 2
        return ball.position + direction * distance if in_line else meeting.point
    time, _ = arrival(ball, distance, world.settings.ball)
    if time > min(meeting.time + _PATIENCE, their_time):
        return meeting.point
    return ball.position + direction * distance
