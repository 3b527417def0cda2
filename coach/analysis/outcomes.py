"""Where a kick is aimed, and what becomes of it."""

from math import cos, inf, radians

from coach.analysis.kicks import Kick, Outcome
from coach.analysis.touches import same_robot
from coach.model.ball_model import rolling_distance
from coach.model.geometry import Vec
from coach.model.scene import Ball, Robot
from coach.referee.state import GameState
from coach.settings import Settings

AIMING_TIME = 0.3  # a kick's direction is measured over this many seconds
SLOWEST_SHOT = 2.0  # seconds to the goal line, at the speed of the kick
WIDEST_SHOT = 0.75  # from the goal's centre, in goal widths
LONGEST_SHOT = 7.0  # from further off, it is a clearance
SHORTEST_SHOT = 0.25  # a ball that is blocked sooner was lost in a duel
END_ZONE = 0.2  # a ball that turns back by itself this near the goal line hit a post or a wall
SAME_COURSE = cos(radians(8))
ROLLING_ON = 0.5  # m/s


def aimed(kick: Kick, ball: Ball, state: GameState, settings: Settings) -> Kick:
    """With its direction and aim measured from where the ball has got to."""
    field, sign = settings.field, state.attack_sign(kick.robot.team)
    position, speed = ball.position, ball.velocity.length
    along, climb = (position - kick.origin).unit(), max(kick.climb, ball.climb)
    distance, wide = inf, inf
    if along.x * sign > 0:
        distance = (field.half_length * sign - position.x) / along.x
        wide = abs(position.y + along.y * distance) / field.goal_width
    reaches = climb > 0 or rolling_distance(speed, settings.ball) > distance
    in_range = distance + kick.origin.distance(position) < LONGEST_SHOT
    at_goal = reaches and in_range and distance < speed * SLOWEST_SHOT and wide < WIDEST_SHOT
    return kick._replace(
        velocity=along * max(kick.velocity.length, speed),
        climb=climb,
        at_goal=at_goal,
        on_target=at_goal and wide < 0.5,
        end=position,
    )


def followed(
    kick: Kick, ball: Ball, toucher: Robot | None, state: GameState, settings: Settings
) -> Kick:
    """An open kick, one scene later. The same object if nothing has changed."""
    field, position = settings.field, ball.position
    young = state.clock - kick.time < AIMING_TIME
    if toucher and not (young and same_robot(toucher, kick.robot)):
        return touched(kick, toucher, position, state)
    if not field.contains(position, settings.ball.radius):
        return kick._replace(outcome=Outcome.OUT, end=position)
    turned_back = ball.velocity.x * kick.velocity.x < 0
    if kick.at_goal and turned_back and abs(position.x) > field.half_length - END_ZONE:
        return kick._replace(outcome=Outcome.MISSED, end=position)
    return aimed(kick, ball, state, settings) if young and on_course(kick, ball) else kick


def on_course(kick: Kick, ball: Ball) -> bool:
    """Whether the ball still runs straight away from where it was kicked."""
    travelled, speed = ball.position - kick.origin, ball.velocity.length
    return speed > ROLLING_ON and ball.velocity.dot(travelled.unit()) > SAME_COURSE * speed


def touched(kick: Kick, robot: Robot, position: Vec, state: GameState) -> Kick:
    """An open kick, when `robot` touches the ball at `position`."""
    if kick.origin.distance(position) < SHORTEST_SHOT:
        kick = kick._replace(at_goal=False, on_target=False)
    if robot.team is kick.robot.team:
        outcome = Outcome.KEPT if robot.id == kick.robot.id else Outcome.RECEIVED
    elif kick.on_target and state.defender_at(position.x) is robot.team:
        outcome = Outcome.SAVED
    else:
        outcome = Outcome.INTERCEPTED
    return kick._replace(outcome=outcome, end=position, receiver=robot)


def in_goal(position: Vec, settings: Settings) -> bool:
    """Whether a ball is wholly over a goal line, between the posts."""
    field = settings.field
    over = abs(position.x) > field.half_length + settings.ball.radius
    return over and abs(position.y) < field.goal_width / 2
