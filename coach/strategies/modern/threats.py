"""Where the next shots at our goal could come from."""

from typing import NamedTuple

from coach.model.ball_travel import arrival
from coach.model.geometry import ZERO, Vec, nearest_on_segment
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.playbook.situation import Situation
from coach.skills.aiming import SPEED_LIMIT, Strike
from coach.skills.keeping import shot_on_goal
from coach.strategies.modern.predictions import MOVING_BALL, SHOT_SPEED, Predictions
from coach.strategies.modern.specs import is_a_pair

_READING_TIME = 0.35  # seconds before a first touch, from which the receiver's heading tells
_CARRIER_LEAD = 0.08  # seconds by which to run ahead of a carrier
_STEP_UP = 0.3  # metres that a robot on the goal line soon gains, to open the angle


class Threat(NamedTuple):
    position: Vec
    velocity: Vec = ZERO
    robot: Robot | None = None  # the opponent that would shoot


def ball_threat(situation: Situation, predictions: Predictions, attacking: bool) -> Threat:
    """Where the ball will next be kicked."""
    world, ball = situation.world, situation.world.ball
    speed = ball.velocity.length
    if carrier := situation.their_carrier:
        # The ball swings about faster than a robot can follow, and has to come round for a shot.
        soon = carrier.position + carrier.velocity * _CARRIER_LEAD
        return Threat(soon.towards(world.field.our_goal, world.contact), carrier.velocity, carrier)
    if situation.carrier or speed < MOVING_BALL or not world.theirs:
        return Threat(
            ball.position, ZERO, None if attacking else nearest(world.theirs, ball.position)
        )
    if attacking and not is_a_pair(world):
        # A ball that we will meet first gets no further than that.
        played, chase = situation.pass_played, situation.chase
        return Threat((played.aim if played else chase and chase.point) or ball.position)
    if receiver := situation.their_receiver:
        far, soon = ball.position + ball.velocity * 10, receiver.position + receiver.velocity * 0.1
        met = nearest_on_segment(soon, ball.position, far)
        return Threat(met.towards(ball.position, world.contact), ZERO, receiver)
    if speed > SHOT_SPEED and shot_on_goal(world):
        return Threat(ball.position)
    point = predictions.their_interception().point
    return Threat(point, ZERO, nearest(world.theirs, point))


def in_shooting_range(world: World, predictions: Predictions, point: Vec, slack: float = 0) -> bool:
    reach = predictions.parameters.shooting_range * world.field.half_length
    return point.distance(world.field.our_goal) < reach + slack


def other_threats(situation: Situation, first: Threat) -> list[Robot]:
    """The opponents that could take a pass, the most dangerous first."""
    world = situation.world
    line, keeper = -world.field.half_length, world.game.keepers.of(world.team.other)

    def remoteness(robot: Robot) -> float:
        """It grows as the goal's angle shrinks."""
        depth = max(robot.position.x + 0.3 * robot.velocity.x - line, 0.05)
        return (depth**2 + robot.position.y**2) / (depth + _STEP_UP)

    others = [r for r in world.theirs if r is not first.robot and r.id != keeper]
    return sorted(others, key=remoteness)


def aimed_at(situation: Situation, threat: Threat) -> float | None:
    """The y on our goal line at which the threat is about to shoot, if it faces the goal."""
    world, ball, robot = situation.world, situation.world.ball, threat.robot
    if robot is None or robot not in (situation.their_carrier, situation.their_receiver):
        return None
    direction = robot.heading + robot.spin * 0.05
    if not robot.has_ball:
        distance = ball.position.distance(threat.position)
        seconds, speed = arrival(ball, distance, world.settings.ball)
        if seconds > _READING_TIME:
            return None
        strike = Strike(world.estimates.fleet, ball.velocity.unit() * speed)
        direction = strike.direction(direction, 0.9 * SPEED_LIMIT)
    way, (x, y) = Vec.polar(direction), threat.position
    if way.x > -0.1:
        return None
    y += way.y * (-world.field.half_length - x) / way.x
    return y if abs(y) < 0.8 * world.field.goal_width else None
