"""Taking a penalty: the ball may only go forwards, and the keeper may come out."""

from math import inf, sqrt

from coach.model.ball_model import kick_distance
from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.model.world import nearest
from coach.playbook.plans import Carry, Plan, Shot
from coach.playbook.situation import Situation
from coach.skills.aiming import strength
from coach.strategies.modern.predictions import Predictions
from coach.strategies.modern.shots import rated_lob, rated_shot

_GOOD_CHANCE = 0.85
_HURRY = 2.5  # seconds before the time is up, from which less and less will do
_LOB_GAP = 1.2  # metres from a rushing keeper, at which any shot is better than none
_LOOK_AHEAD = 0.3  # seconds
_WAITING_GAP = 4.0  # metres from such a keeper, within which no tap is safe
_CHIP_ERROR = 0.1  # at most: against a rush, even an untried chip is the best chance
_CLOSEST = 0.2  # metres from their area
_STRIDE = 0.1  # metres ahead of the ball to steer for, which sets a pace that can be stopped
_LETTING_GO = 0.35  # metres of the dribble that are left when the ball is tapped on
_TAP = 0.45  # metres that a tap would roll


def take_penalty(situation: Situation, predictions: Predictions, taker: Robot) -> Plan:
    """Shoot or lob as soon as that is likely to score. Until then, bring the ball closer."""
    world, field = situation.world.of(taker), situation.world.field
    ball, goal, game = world.ball.position, field.their_goal, world.game
    # A penalty may fly as high as it likes, and the keeper may stand in its area.
    specs = predictions.specs(taker)
    specs = specs.replaced(lobs_score=1.0, chip_error=min(specs.chip_error, _CHIP_ERROR))
    rated = [rate(world, taker, predictions.opponents, specs) for rate in (rated_shot, rated_lob)]
    score, shot = max(rated, key=lambda option: option[0])
    to_area = ball.distance(goal) - field.area_depth
    left = inf if game.deadline is None else game.deadline - game.clock
    keeper, gap, coming = nearest(world.theirs, goal), inf, False
    if keeper and not field.in_area(keeper.position, -0.5 * field.area_depth):
        gap = (keeper.position + keeper.velocity * _LOOK_AHEAD).distance(ball)
        coming = keeper.velocity.x < -0.5
    needed = _GOOD_CHANCE * min(1.0, (left - 1.0) / (_HURRY - 1.0), (gap - _LOB_GAP) / 0.5)
    if isinstance(situation.plan, Shot) and situation.plan.aim.x == goal.x:
        needed *= 0.7  # it is turning to shoot already
    if score > needed or to_area < _CLOSEST:
        # A moving robot may not kick as hard, and its lob would fall short.
        braking = shot.chip and world.can_dribble and taker.velocity.length > 0.3
        return Carry(taker.position, goal) if braking and gap > _LOB_GAP / 2 else shot
    if coming and gap < _WAITING_GAP and world.can_dribble:
        return Carry(taker.position, goal)  # let it come
    if world.can_dribble and world.carry_left > min(_LETTING_GO, to_area - _CLOSEST):
        return Carry(ball.towards(goal, _STRIDE), goal)
    if to_area < _TAP:
        return shot
    speed = sqrt(_TAP / kick_distance(1.0, world.settings.ball))
    aim = ball + Vec.polar(ball.bearing(goal), 1.0)
    return Shot(aim, speed / strength(world.estimates.kicker(taker.id)), 0.1)
