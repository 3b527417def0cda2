"""What each role does."""

from collections.abc import Callable

from coach import skills
from coach.model.ball_model import resting_point
from coach.model.ball_travel import arrival
from coach.model.geometry import Vec, nearest_on_segment
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.playbook.parts import Tactics
from coach.playbook.plans import Carry, Pass, Role, Shot
from coach.playbook.situation import Situation
from coach.skills.aiming import Strike, strength
from coach.skills.duel import contain
from coach.skills.keeping import hold_the_line, lies_on_our_line, sweep_off_the_line
from coach.skills.receiving import block, redirect

_PASS_SPREAD = 0.04  # of its length; half of it for a kicker that turns through its aim


def _shoot(situation: Situation, robot: Robot, tactics: Tactics) -> Intent:
    world, shot, moving = situation.world, situation.plan, tactics.on_the_move
    assert isinstance(shot, Shot)
    return skills.kick(world, robot, shot.aim, shot.power, shot.chip, shot.spread, moving)


def _pass(situation: Situation, robot: Robot, tactics: Tactics) -> Intent:
    world, plan = situation.world, situation.plan
    assert isinstance(plan, Pass)
    if not plan.due:
        return skills.pivot(world, robot, plan.aim)
    share = _PASS_SPREAD / 2 if tactics.on_the_move else _PASS_SPREAD
    spread = share * max(robot.position.distance(plan.aim), 1.0)
    return skills.kick(world, robot, plan.aim, plan.power, plan.chip, spread, tactics.on_the_move)


def _dribble(situation: Situation, robot: Robot, tactics: Tactics) -> Intent:
    assert isinstance(situation.plan, Carry)
    return skills.dribble(situation.world, robot, situation.plan.target, situation.plan.facing)


def _receive(situation: Situation, robot: Robot, tactics: Tactics) -> Intent:
    world, ball = situation.world, situation.world.ball
    intended = situation.intended_pass
    assert intended is not None
    if situation.pass_played:
        end = resting_point(ball, world.settings.ball)
        kicker = robot.position + Vec.polar(robot.heading, world.contact)
        point = nearest_on_segment(kicker, ball.position, end)
        # A through ball or a chip is met where it was sent, not where it passes nearest.
        early = (intended.aim - point).dot(ball.velocity) > 0
        if early and (intended.chip or point.distance(kicker) > world.contact):
            point = nearest_on_segment(intended.aim, ball.position, end)
        return _meet(situation, robot, tactics, point)
    touch = tactics.first_touch(situation, robot, intended.aim)
    if isinstance(touch, Shot):
        heading = heading_to_redirect(world, robot, intended, touch)
    else:
        heading = intended.aim.bearing(touch or ball.position)
    spot = intended.aim - Vec.polar(heading, world.contact)
    return Intent(spot, heading, "get ready", dribble=True)


def heading_to_redirect(world: World, robot: Robot, played: Pass, shot: Shot) -> float:
    """The way to face for a first-touch shot, before the pass has been played."""
    kicker, speed = world.estimates.kicker(robot.id), played.power * world.settings.ball.roll_ratio
    strike = Strike(kicker, (played.aim - world.ball.position).unit() * speed)
    return strike.heading_for(played.aim.bearing(shot.aim), shot.power * strength(kicker))


def _meet(situation: Situation, robot: Robot, tactics: Tactics, point: Vec) -> Intent:
    touch = tactics.first_touch(situation, robot, point)
    if isinstance(touch, Shot):
        return redirect(situation.world, robot, point, touch.aim, touch.power, touch.spread)
    return skills.receive(situation.world, robot, touch, point)


def _chase(situation: Situation, robot: Robot, tactics: Tactics) -> Intent:
    world, chase = situation.world, situation.chase
    assert chase is not None
    if lies_on_our_line(world):
        return sweep_off_the_line(world, robot)
    if (point := chase.point) and chase.waits:
        return (
            block(world, robot, point) if chase.hurried else _meet(situation, robot, tactics, point)
        )
    goal = world.field.their_goal
    if chase.from_behind:
        heading = world.ball.position.bearing(goal)  # all the way, so that no turn is wasted
        return skills.get_behind(world, robot, goal)._replace(heading=heading)
    if world.of(robot).can_dribble:
        return skills.fetch(world, robot, point)
    return skills.get_behind(world, robot, goal)


def _tackle(situation: Situation, robot: Robot, tactics: Tactics) -> Intent:
    world, chase, carrier = situation.world, situation.chase, situation.their_carrier
    assert carrier is not None
    assert chase is not None
    if chase.contains:
        return contain(world, robot, carrier, situation.duel_overdue)
    return skills.tackle(world, robot, carrier, situation.duel_overdue, chase.screened)


def _keep(situation: Situation, robot: Robot, tactics: Tactics) -> Intent:
    return tactics.keeper(situation, robot)


def _play_part(situation: Situation, robot: Robot, tactics: Tactics) -> Intent:
    return situation.script.intents[robot.id]


def _hold_post(situation: Situation, robot: Robot, tactics: Tactics) -> Intent:
    world, post = situation.world, situation.posts[robot.id]
    if post.blocks:
        return hold_the_line(world, robot, post.spot, post.drift)
    heading = robot.position.bearing(world.ball.position)
    return Intent(post.spot, heading, "go to", None, None, post.drift, avoid_ball=True)


def _cut_if_first(situation: Situation, robot: Robot, tactics: Tactics) -> Intent:
    """DEF2 leaves its post only for a pass that it can reach before the ball does."""
    point = _point_on_their_pass(situation, robot)
    if point is not None:
        world, ball = situation.world, situation.world.ball
        ball_time, _ = arrival(ball, ball.position.distance(point), world.settings.ball)
        way = robot.position.distance(point) - world.limits.radius
        if way / world.limits_of(robot).max_speed + 0.1 < ball_time:
            return skills.receive(world, robot, point=point)
    return _hold_post(situation, robot, tactics)


def _step_in(situation: Situation, robot: Robot, tactics: Tactics) -> Intent:
    """DEF1 and DEF4 go for every pass that is played to the opponent they watch."""
    point = _point_on_their_pass(situation, robot)
    if point is None:
        return _hold_post(situation, robot, tactics)
    return skills.receive(situation.world, robot, point=point)


def _point_on_their_pass(situation: Situation, robot: Robot) -> Vec | None:
    world, ball = situation.world, situation.world.ball
    receiver, mark = situation.their_receiver, situation.posts[robot.id].mark
    if receiver is None or mark is None or mark.id != receiver.id:
        return None
    if ball.velocity.dot(robot.position - ball.position) <= 0:
        return None
    length = ball.position.distance(receiver.position) - 3 * world.limits.radius
    end = ball.position + ball.velocity.unit() * max(length, 0.0)
    kicker = robot.position + Vec.polar(robot.heading, world.contact)
    return nearest_on_segment(kicker, ball.position, end)


ORDERS: dict[Role, Callable[[Situation, Robot, Tactics], Intent]] = {
    Role.SHOOTER: _shoot,
    Role.PASSER: _pass,
    Role.DRIBBLER: _dribble,
    Role.RECEIVER: _receive,
    Role.CHASER: _chase,
    Role.TACKLER: _tackle,
    Role.KEEPER: _keep,
    Role.SUPPORTER: _hold_post,
    Role.IN_PLAY: _play_part,
    Role.DEF: _hold_post,
    Role.DEF1: _step_in,
    Role.DEF2: _cut_if_first,
    Role.DEF3: _hold_post,
    Role.DEF4: _step_in,
}
