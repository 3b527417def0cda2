"""What each role does."""

from collections.abc import Callable

from coach import skills
from coach.model.ball_model import resting_point, time_to_roll
from coach.model.geometry import Vec, nearest_on_segment
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.playbook.parts import Attack
from coach.playbook.plans import Carry, Pass, Role, Shot
from coach.playbook.situation import Situation
from coach.skills.receiving import block, redirect

_PASS_SPREAD = 0.04


def _shoot(game: Situation, robot: Robot, attack: Attack) -> Intent:
    assert isinstance(game.plan, Shot)
    aim, power, spread, chip = game.plan
    return skills.kick(game.world, robot, aim, power, chip, spread, attack.on_the_move)


def _pass(game: Situation, robot: Robot, attack: Attack) -> Intent:
    assert isinstance(game.plan, Pass)
    _, aim, power, chip, due = game.plan
    if not due:
        return skills.pivot(game.world, robot, aim)
    spread = _PASS_SPREAD * max(robot.position.distance(aim), 1.0)
    return skills.kick(game.world, robot, aim, power, chip, spread, attack.on_the_move)


def _dribble(game: Situation, robot: Robot, attack: Attack) -> Intent:
    assert isinstance(game.plan, Carry)
    return skills.dribble(game.world, robot, *game.plan)


def _receive(game: Situation, robot: Robot, attack: Attack) -> Intent:
    world, ball = game.world, game.world.ball
    intended = game.intended_pass
    assert intended is not None
    if game.pass_played:
        end = resting_point(ball, world.settings.ball)
        kicker = robot.position + Vec.polar(robot.heading, world.contact)
        point = nearest_on_segment(kicker, ball.position, end)
        # A through ball or a chip is met where it was sent, not where it passes nearest.
        early = (intended.aim - point).dot(ball.velocity) > 0
        if early and (intended.chip or point.distance(kicker) > world.contact):
            point = nearest_on_segment(intended.aim, ball.position, end)
        return _meet(game, robot, attack, point)
    touch = attack.first_touch(game, robot, intended.aim)
    facing = touch.aim if isinstance(touch, Shot) else touch or ball.position
    spot = intended.aim.towards(facing, -world.contact)
    return Intent(spot, intended.aim.bearing(facing), "get ready", dribble=True)


def _meet(game: Situation, robot: Robot, attack: Attack, point: Vec) -> Intent:
    touch = attack.first_touch(game, robot, point)
    if isinstance(touch, Shot):
        return redirect(game.world, robot, point, touch.aim, touch.power, touch.spread)
    return skills.receive(game.world, robot, touch, point)


def _chase(game: Situation, robot: Robot, attack: Attack) -> Intent:
    assert game.hunt is not None
    _, meeting, waits, hurried = game.hunt
    if meeting is not None and waits:
        return block(game.world, robot, meeting) if hurried else _meet(game, robot, attack, meeting)
    if game.world.can_dribble:
        return skills.fetch(game.world, robot, meeting)
    return skills.get_behind(game.world, robot, game.world.field.their_goal)


def _tackle(game: Situation, robot: Robot, attack: Attack) -> Intent:
    assert game.their_carrier is not None
    return skills.tackle(game.world, robot, game.their_carrier, game.duel_overdue)


def _keep(game: Situation, robot: Robot, attack: Attack) -> Intent:
    post = game.posts[robot.id]
    return skills.keep_goal(game.world, robot, post.spot, post.cover, post.stand_off)


def _hold_post(game: Situation, robot: Robot, attack: Attack) -> Intent:
    heading = robot.position.bearing(game.world.ball.position)
    return Intent(game.posts[robot.id].spot, heading, "go to", avoid_ball=True)


def _cut_if_first(game: Situation, robot: Robot, attack: Attack) -> Intent:
    """DEF2 leaves its post only for a pass that it can reach before the ball does."""
    point = _point_on_their_pass(game, robot)
    if point is not None:
        world, ball = game.world, game.world.ball
        distance = ball.position.distance(point)
        ball_time = time_to_roll(
            ball.velocity.length, distance, world.settings.ball.roll_deceleration
        )
        way = robot.position.distance(point) - world.limits.radius
        if way / world.limits.max_speed + 0.1 < ball_time:
            return skills.receive(world, robot, point=point)
    return _hold_post(game, robot, attack)


def _step_in(game: Situation, robot: Robot, attack: Attack) -> Intent:
    """DEF1 and DEF4 go for every pass that is played to the opponent they watch."""
    point = _point_on_their_pass(game, robot)
    if point is None:
        return _hold_post(game, robot, attack)
    return skills.receive(game.world, robot, point=point)


def _point_on_their_pass(game: Situation, robot: Robot) -> Vec | None:
    receiver, mark, ball = game.their_receiver, game.posts[robot.id].mark, game.world.ball
    if receiver is None or mark is None or mark.id != receiver.id:
        return None
    if ball.velocity.dot(robot.position - ball.position) <= 0:
        return None
    length = ball.position.distance(receiver.position) - 3 * game.world.limits.radius
    end = ball.position + ball.velocity.unit() * max(length, 0.0)
    kicker = robot.position + Vec.polar(robot.heading, game.world.contact)
    return nearest_on_segment(kicker, ball.position, end)


ORDERS: dict[Role, Callable[[Situation, Robot, Attack], Intent]] = {
    Role.SHOOTER: _shoot,
    Role.PASSER: _pass,
    Role.DRIBBLER: _dribble,
    Role.RECEIVER: _receive,
    Role.CHASER: _chase,
    Role.TACKLER: _tackle,
    Role.KEEPER: _keep,
    Role.SUPPORTER: _hold_post,
    Role.DEF: _hold_post,
    Role.DEF1: _step_in,
    Role.DEF2: _cut_if_first,
    Role.DEF3: _hold_post,
    Role.DEF4: _step_in,
}
