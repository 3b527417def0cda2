"""Rate every shot, pass and carry on one scale, and take the best."""

from collections.abc import Sequence
from functools import partial
from math import copysign, hypot

import numpy as np

from coach.model.ball_travel import arrival
from coach.model.geometry import Vec, wrap
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.playbook.plans import Carry, Pass, Plan, Shot
from coach.playbook.situation import Situation
from coach.skills.aiming import Strike, strength
from coach.skills.kicking import can_lob, chip_powers
from coach.strategies.modern.options import (
    FIRM_ARRIVAL,
    best_carry,
    best_support,
    pass_options,
    rating_map,
)
from coach.strategies.modern.predictions import Predictions
from coach.strategies.modern.rating import ONE_TOUCH_ANGLE, best_shot, chance, turn_time
from coach.strategies.modern.specs import AIM_ERROR, Specs, is_a_pair

_HYSTERESIS = 1.25  # the factor by which a new plan must beat the one under way
_PATIENCE = 5.0  # seconds on the ball after which carrying on is worth nothing
_MATES_PER_TICK = 3
_ONE_TOUCH_CHANCE = 0.5
_FIRST_TRY_CHANCE = 0.35  # only a first-touch kick shows what the kicker does to a moving ball
_SHIELD_RANGE = 4.0  # robot radii from the ball within which an opponent threatens it
_EXPOSED_ANGLE = 0.8  # from the kicker's front, within which an opponent can get at the ball
_WORTH_IF_CAUGHT = 0.2  # the share of a kick's score that is left if one does
_UNCHARGED_WORTH = 0.2  # the share of a kick's score that is left while the kicker charges
_UNCHARGED_RECEIVER = 0.7  # and of a pass's, to a robot whose kicker does
_CLEARING_SPEED = 3.0  # m/s
_CLEARING_HOP = 0.45  # half lengths of the field

Option = tuple[float, Plan]


class ModernAttack:
    on_the_move = True

    def __init__(self, predictions: Predictions) -> None:
        self._predictions = predictions
        self._tick = 0
        self._spots: dict[int, Vec] = {}
        self._carried_to = Vec(0.0, 0.0)
        self._touch_aim = 0.0
        # Compile now, before any robot moves.
        point, state, rest = (0.0, 0.0), (0.0,) * 4, (predictions.opponents, Specs())
        best_shot(point, 0.0, 0.0, 0.0, *rest)
        pass_options(point, 0.0, state, point, 0.0, *rest)
        best_carry(state, point, point, 1.0, 0.0, *rest)
        rating_map(point, *rest, np.zeros(1), np.zeros(1))
        best_support(point, point, point, 0, np.zeros((0, 2)), *rest)

    def choose(self, situation: Situation, carrier: Robot) -> Plan:
        self._predictions.update(situation.world)
        world = situation.world.of(carrier)
        self._tick += 1
        options = [self._shot(situation, carrier), *self._passes(situation, carrier)]
        if world.can_dribble and is_a_pair(world):  # nobody is at home if the ball is lost
            options = [(s * self._chance_kept(world, carrier, plan), plan) for s, plan in options]
        if not world.is_charged(carrier):
            options = [(score * _UNCHARGED_WORTH, plan) for score, plan in options]
        if carrier.id == world.keeper_id and world.field.in_area(world.ball.position, 0.1):
            options.append((0.03, self._clearance(world, carrier)))
        elif world.carry_left > 0.1 and (world.can_dribble or not world.our_restart):
            options.append(self._carry(situation, carrier))
        best = max(options, key=lambda option: option[0])[1]
        if world.draw.watched:
            _draw_options(world, carrier, options, best)
        return best

    def _chance_kept(self, world: World, carrier: Robot, plan: Plan) -> float:
        """The chance that no opponent takes the ball while the carrier turns to kick it."""
        ball, specs = world.ball.position, self._predictions.specs(carrier)
        opponent = nearest(world.theirs, ball)
        if opponent is None or isinstance(plan, Carry):
            return 1.0
        offset, turn = opponent.position - ball, wrap(ball.bearing(plan.aim) - carrier.heading)
        # Angles from here on count in the direction of the turn.
        to_opponent, turn = wrap(offset.angle - carrier.heading) * copysign(1.0, turn), abs(turn)
        if not -_EXPOSED_ANGLE < to_opponent <= turn + _EXPOSED_ANGLE:
            return 1.0
        closing = max(-opponent.velocity.dot(offset.unit()), specs.their_speed / 2)
        arrives = max(offset.length - world.contact, 0.0) / closing
        hidden_again = turn_time(min(turn, to_opponent + _EXPOSED_ANGLE), specs)
        return _WORTH_IF_CAUGHT + (1 - _WORTH_IF_CAUGHT) * chance((arrives - hidden_again) / 2)

    def _shot(self, situation: Situation, carrier: Robot) -> Option:
        world, predictions = situation.world.of(carrier), self._predictions
        ball, specs = world.ball.position, predictions.specs(carrier)
        heading = carrier.heading if carrier.has_ball else carrier.position.bearing(ball)
        turning = 1.0 if world.can_dribble else 2.0
        score, y = best_shot((*ball,), heading, 0.0, turning, predictions.opponents, specs)
        loyalty = _HYSTERESIS if isinstance(situation.plan, Shot) else 1.0
        return score * loyalty + 1e-3, self._shot_at(world, y)

    def _shot_at(self, world: World, y: float) -> Shot:
        field = world.field
        spread = min(0.5 * (field.goal_width / 2 - abs(y)), 0.12 * field.goal_width)
        return Shot(Vec(field.half_length, y), world.kicker.max_power, max(spread, 0.02))

    def _clearance(self, world: World, carrier: Robot) -> Shot:
        """With nobody to pass to, the keeper sends the ball up the nearer wing."""
        specs, side = self._predictions.specs(carrier), 1 if world.ball.position.y > 0 else -1
        aim = Vec(0.0, side * 0.6 * world.field.half_width)
        if not can_lob(world):
            return Shot(aim, _CLEARING_SPEED / strength(world.estimates.kicker(carrier.id)), 0.3)
        length = _CLEARING_HOP * world.field.half_length
        power, chip = chip_powers(world, carrier, length, specs.chip_climb)
        return Shot(aim, power, 0.3, chip)

    def _passes(self, situation: Situation, carrier: Robot) -> list[Option]:
        """Rate the planned pass and, in turn, the passes to a few other teammates."""
        world = situation.world
        mates = [r for r in world.ours if r is not carrier and r.id != world.keeper_id]
        return [
            self._rated_pass(situation, carrier, mate)
            for index, mate in enumerate(mates)
            if situation.plan is None
            or mate.id == situation.receiver_id
            or (index + self._tick * _MATES_PER_TICK) % len(mates) < _MATES_PER_TICK
        ]

    def pass_to(self, situation: Situation, carrier: Robot, mate: Robot) -> Pass | None:
        self._predictions.update(situation.world)
        score, best = self._rated_pass(situation, carrier, mate)
        return best if score > 0 else None

    def _rated_pass(self, situation: Situation, carrier: Robot, mate: Robot) -> tuple[float, Pass]:
        world, predictions = situation.world, self._predictions
        plan = situation.plan
        last = plan if isinstance(plan, Pass) and plan.receiver == mate.id else None
        hint = last.aim if last else self._spots.get(mate.id, mate.position)
        start = (*world.ball.position,), carrier.heading, (*mate.position, *mate.velocity)
        inputs = predictions.opponents, predictions.specs(carrier, mate)
        rows = pass_options(*start, (*hint,), world.time * 24, *inputs).tolist()
        rows[0][0] *= _HYSTERESIS if last else 1.0
        score, x, y, speed, chip = max(rows)
        per_power = strength(world.estimates.kicker(carrier.id), chipped=chip > 0)
        score *= 1.0 if world.is_charged(mate) else _UNCHARGED_RECEIVER
        return score, Pass(mate.id, Vec(x, y), speed / per_power, chip / per_power)

    def _carry(self, situation: Situation, carrier: Robot) -> Option:
        world, ball = situation.world.of(carrier), situation.world.ball.position
        inputs = self._predictions.opponents, self._predictions.specs(carrier)
        goal, carrying = world.field.their_goal, isinstance(situation.plan, Carry)
        last = self._carried_to if carrying else ball.towards(goal, 3 * world.contact)
        if last.distance(ball) < world.contact / 2:
            last = goal  # arrived, so not an option any more
        state, turn = (*carrier.position, *carrier.velocity), self._tick * 0.4
        score, x, y = best_carry(state, (*ball,), (*last,), world.carry_left, turn, *inputs)
        self._carried_to = point = Vec(x, y)
        score *= max(1 - (situation.age / _PATIENCE) ** 2, 0.0)
        if not world.can_dribble:
            return 0.5 * score, Carry(point, goal)
        # Show the goal the kicker, and a close opponent the robot's back.
        opponent = nearest(world.theirs, ball)
        if opponent and self._threatens(world, opponent):
            away = (carrier.position - opponent.position).unit() + (goal - ball).unit() * 0.5
            return score, Carry(point, carrier.position + away * 10)
        return score, Carry(point.towards(goal, -world.contact), goal)

    def _threatens(self, world: World, opponent: Robot) -> bool:
        offset, radius = world.ball.position - opponent.position, world.limits.radius
        closing = max(opponent.velocity.dot(offset.unit()), 0.0)
        return offset.length - 0.25 * closing < _SHIELD_RANGE * radius / 2

    def support(self, situation: Situation, robots: Sequence[Robot]) -> dict[int, Vec]:
        """Each supporter's place. One of them is searched afresh each tick."""
        world, predictions = situation.world, self._predictions
        predictions.update(world)
        self._tick += situation.carrier is None
        spots = {robot.id: self._spots.get(robot.id, robot.position) for robot in robots}
        source = world.ball.position
        if situation.pass_played:
            source = situation.pass_played.aim
        elif situation.chase and situation.chase.point:
            source = situation.chase.point
        robot = robots[self._tick % len(robots)]
        taken = np.array([spot for number, spot in spots.items() if number != robot.id])
        points = (*robot.position,), (*spots[robot.id],), (*source,)
        passer = situation.carrier or nearest(world.ours, source) or robot
        inputs = predictions.opponents, predictions.specs(passer, robot)
        spots[robot.id] = Vec(*best_support(*points, self._tick, taken.reshape(-1, 2), *inputs))
        self._spots |= spots
        if world.draw.watched:
            world.draw.shade(partial(rating_map, (*source,), *inputs), "rating")
        return spots

    def first_touch(self, situation: Situation, robot: Robot, point: Vec) -> Shot | None:
        world, predictions, ball = situation.world, self._predictions, situation.world.ball
        predictions.update(world)
        world = world.of(robot)
        source = point.bearing(ball.position) if situation.carrier else (-ball.velocity).angle
        committed = world.time - predictions.shooting_at < 0.1
        angle = abs(wrap(point.bearing(world.field.their_goal) - source))
        if angle > ONE_TOUCH_ANGLE + 0.15 * committed or not world.is_charged(robot):
            return None
        wait = ball.position.distance(point) / max(ball.velocity.length, 1.5)
        if committed and wait < 0.2 and not situation.carrier:
            y = self._touch_aim  # too late to turn
        else:
            specs, speed = predictions.specs(robot), FIRM_ARRIVAL
            if not situation.carrier:
                _, speed = arrival(ball, ball.position.distance(point), world.settings.ball)
            strike = Strike(world.estimates.kicker(robot.id), Vec.polar(source, -speed))
            error = strike.aim_error(point.bearing(world.field.their_goal), specs.shot_speed)
            specs = specs._replace(aim_error=hypot(AIM_ERROR, error))
            score, y = best_shot((*point,), 0.0, wait, 0.0, predictions.opponents, specs)
            needed = _ONE_TOUCH_CHANCE if strike.kicker.slide.samples else _FIRST_TRY_CHANCE
            if world.can_dribble and score < needed * (0.7 if committed else 1.0):
                return None
        predictions.shooting_at, self._touch_aim = world.time, y
        return self._shot_at(world, y)._replace(spread=0.3 * world.field.goal_width)


def _draw_options(world: World, carrier: Robot, options: list[Option], best: Plan) -> None:
    for score, plan in options:
        point = plan.target if isinstance(plan, Carry) else plan.aim
        colour, layer = ("white", "lanes") if plan is best else ("silver", "options")
        world.draw.line((world.ball.position, point), colour, layer)
        world.draw.label(point, f"{type(plan).__name__.lower()} {score:.2f}", colour, "options")
        name = f"pass to {plan.receiver}" if isinstance(plan, Pass) else type(plan).__name__.lower()
        world.draw.option(carrier.id, name, score, point, chosen=plan is best)
