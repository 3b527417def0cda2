"""Keeping the ball: taking it to a better place, shielding it, or feinting to open the goal."""

from math import copysign, inf

from coach.model.geometry import ZERO, Vec
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.playbook.plans import Carry
from coach.playbook.situation import Situation
from coach.skills.aiming import Strike
from coach.strategies.modern.options import best_carry
from coach.strategies.modern.predictions import Predictions
from coach.strategies.modern.rating import loss_value
from coach.strategies.modern.specs import Specs

_SHIELD_RANGE = 2.0  # robot radii from the ball within which an opponent threatens it
_FEINT_RANGE = 0.5  # half lengths from their area
_FEINT_ANGLE = 0.75  # from the goal's axis, beyond which a feint turns back
_FEINT_TURN_RATE = 2.0  # rad/s: a slower robot cannot aim at a gap before it closes
_SWEEP_TIME = (0.45, 0.9)  # seconds in one direction, drawn by lot so that it cannot be learnt


class Carrying:
    def __init__(self, predictions: Predictions) -> None:
        self._predictions = predictions
        self._tick = 0
        self._target = ZERO
        self._feint: Carry | None = None
        self._way, self._turn_back_at = 1.0, -inf
        point = 0.0, 0.0  # compile now, before any robot moves
        best_carry((0.0,) * 4, point, point, 1.0, 0.0, predictions.opponents, Specs())

    def options(self, situation: Situation, carrier: Robot) -> list[tuple[float, Carry]]:
        world, parameters = situation.world.of(carrier), self._predictions.parameters
        left = world.carry_left - parameters.carry_room
        if left < world.contact:
            return []
        ball, feinting = world.ball.position, situation.plan is self._feint
        opponent = nearest(world.theirs, ball)
        presser = opponent if opponent and _threatens(world, opponent) else None
        options = [self._carry(world, carrier, situation.plan, presser, left)]
        reach = world.field.area_depth + _FEINT_RANGE * world.field.half_length
        free = not presser or presser.position.distance(ball) > 2 * world.contact
        nimble = world.can_dribble and world.limits.with_ball.max_turn_rate > _FEINT_TURN_RATE
        if nimble and free and ball.distance(world.field.their_goal) < reach:
            self._feint = self._sweep(world, carrier)
            options.append(
                (parameters.feint * (parameters.loyalty if feinting else 1), self._feint)
            )
        lost = loss_value(ball.x, self._predictions.specs(carrier))
        patience = max(1 - (situation.age / parameters.patience) ** 2, 0.0)
        return [((gain + lost) * patience, plan) for gain, plan in options]

    def _carry(
        self, world: World, carrier: Robot, plan: object, presser: Robot | None, left: float
    ) -> tuple[float, Carry]:
        ball, goal = world.ball.position, world.field.their_goal
        inputs = self._predictions.opponents, self._predictions.specs(carrier)
        last = self._target if isinstance(plan, Carry) else ball.towards(goal, 3 * world.contact)
        if last.distance(ball) < world.contact / 2:
            last = goal  # arrived, so not an option any more
        self._tick += 1
        state, turn = (*carrier.position, *carrier.velocity), self._tick * 0.4
        gain, x, y = best_carry(state, (*ball,), (*last,), left, turn, *inputs)
        self._target = point = Vec(x, y)
        if not world.can_dribble:
            return 0.5 * gain, Carry(point, goal)
        # Show the goal the kicker, and a close opponent the robot's back.
        if presser:
            away = (carrier.position - presser.position).unit() + (goal - ball).unit() * 0.5
            return gain, Carry(point, carrier.position + away * 10)
        return gain, Carry(point.towards(goal, -world.contact), goal)

    def _sweep(self, world: World, carrier: Robot) -> Carry:
        """Run to and fro across the goal, ready to shoot, until a blocker is late in turning."""
        ball, goal = world.ball.position, world.field.their_goal
        outwards = (ball - goal).unit()
        if world.time > self._turn_back_at:
            self._way = -self._way
            self._turn_back_at = world.time + world.random.uniform(*_SWEEP_TIME)
        if abs(outwards.y) > _FEINT_ANGLE:
            self._way = copysign(1.0, outwards.y)
        across = outwards.left() * (self._way * 0.5 * world.limits.max_speed)
        strike = Strike.of(world, carrier, world.ball.velocity)
        heading = strike.heading_for(
            ball.bearing(goal), self._predictions.specs(carrier).shot_speed
        )
        return Carry(carrier.position + across, carrier.position + Vec.polar(heading))


def _threatens(world: World, opponent: Robot) -> bool:
    offset = world.ball.position - opponent.position
    closing = max(opponent.velocity.dot(offset.unit()), 0.0)
    return offset.length - 0.25 * closing < _SHIELD_RANGE * world.limits.radius
