"""Who goes for the ball, and where to meet it."""

from collections.abc import Sequence
from math import inf

from coach.model.ball_travel import arrival
from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.model.world import World
from coach.playbook.plans import Chase
from coach.playbook.situation import Situation
from coach.skills.keeping import shot_on_goal
from coach.skills.receiving import ball_is_coming
from coach.strategies.modern.predictions import MOVING_BALL, SHOT_SPEED, Interception, Predictions
from coach.teams import Stance

HARD_SHOT = 2.6  # m/s: too fast to do anything with but stop
_CREDIT = 0.25  # seconds by which another robot must be quicker to take over
_KEEPER_CAUTION = 0.15  # seconds by which a keeper must be first, to leave its goal
_PATIENCE = 0.25  # seconds worth giving up to meet the ball standing
_UNFIT_COST = 0.3  # seconds by which a robot must be quicker for each thing that it lacks
_PRESS_TIME = 0.35  # a lone marker this near the ball goes for it,
_HARMLESS = 0.3  # or if its opponent is this much further from our goal than the ball,
_PRESS_AFTER = 2.5  # or once they have kept the ball this long


def choose_chaser(
    situation: Situation, predictions: Predictions, robots: Sequence[Robot], keeper: Robot | None
) -> Chase | None:
    """Our first robot to the ball; if an opponent is sooner, the first that is not the keeper."""
    world, current = situation.world, situation.chase and situation.chase.robot_id

    def time(robot: Robot) -> float:
        credit = inf if robot.has_ball else _CREDIT * (robot.id == current)
        return predictions.interception(robot).time - credit

    def cost(robot: Robot) -> float:
        return time(robot) + _UNFIT_COST * _shortcomings(world, robot)

    robot, their_time = min(robots, key=cost), predictions.their_time()
    if time(robot) > their_time:  # any of ours on the ball is better than one of theirs
        robot = min(robots, key=time)
    caution = _KEEPER_CAUTION * (robot is keeper and time(robot) > 0.2)
    first = situation.their_carrier is None and time(robot) + caution < their_time
    lunge = situation.their_receiver and predictions.interception(robot).hurried
    if lunge and len(world.ours) <= 2:
        first = False  # a lunge that misses would leave the receiver alone before the goal
    first = first and not _is_a_save(world, predictions.interception(robot))
    if not (first or robot.has_ball or world.our_restart):
        spare = [other for other in robots if other is not keeper]
        if not spare or not _presses(situation, predictions, robot := min(spare, key=cost)):
            return None
    meeting = predictions.interception(robot)
    waits = meeting.ball_speed > MOVING_BALL and situation.their_carrier is None
    hurried = meeting.hurried and not ball_is_coming(world, robot, 1.5 * world.contact)
    return Chase(robot.id, _waiting_point(world, robot, meeting, their_time), waits, hurried)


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
    world, ball, goal = situation.world, situation.world.ball, situation.world.field.our_goal
    if len(world.ours) > 2 or len(world.theirs) < 2 or world.stance is Stance.OFFENSIVE:
        return True
    if situation.their_receiver or ball.velocity.length > SHOT_SPEED:
        return False
    engaged = situation.chase is not None and situation.chase.robot_id == robot.id
    near = predictions.interception(robot).time < _PRESS_TIME * (1.5 if engaged else 1.0)
    others = sorted(world.theirs, key=lambda other: other.position.distance(ball.position))[1:]
    behind = min(other.position.distance(goal) for other in others) - ball.position.distance(goal)
    harmless = behind > _HARMLESS - 0.2 * engaged and world.stance is not Stance.DEFENSIVE
    return near or harmless or situation.age > _PRESS_AFTER


def _waiting_point(world: World, robot: Robot, meeting: Interception, their_time: float) -> Vec:
    """Wait for a ball that is coming anyway, unless an opponent could step in before."""
    ball, direction = world.ball, world.ball.velocity.unit()
    distance = direction.dot(robot.position - ball.position) - world.contact
    if distance <= ball.position.distance(meeting.point):
        return meeting.point
    time, _ = arrival(ball, distance, world.settings.ball)
    if time > min(meeting.time + _PATIENCE, their_time):
        return meeting.point
    return ball.position + direction * distance
