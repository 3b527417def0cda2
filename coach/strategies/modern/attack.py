"""Rate every shot, pass and carry on one scale, and take the best."""

from collections.abc import Sequence
from functools import partial
from math import copysign, hypot

import numpy as np

from coach.model.ball_travel import arrival
from coach.model.geometry import Vec, distance_to_segment, wrap
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.motion.bang_bang import time_to_reach
from coach.playbook.orders import heading_to_redirect
from coach.playbook.plans import Carry, Pass, Plan, Shot
from coach.playbook.situation import Situation
from coach.referee.state import Phase
from coach.skills.aiming import Strike, powers, strength
from coach.skills.kicking import can_lob, chip_powers
from coach.strategies.modern.carrying import Carrying
from coach.strategies.modern.kicks import ball_time, chance, flat_speed, turn_time
from coach.strategies.modern.options import best_support, pass_options, rate_pass, rating_map
from coach.strategies.modern.penalty import take_penalty
from coach.strategies.modern.predictions import Predictions
from coach.strategies.modern.rating import ONE_TOUCH_ANGLE, loss_value
from coach.strategies.modern.shooting import best_lob, best_shot
from coach.strategies.modern.shots import rated_lob, rated_shot, shot_at
from coach.strategies.modern.specs import Specs

_MATES_PER_TICK = 3
_FIRST_TRIES = 3  # only such kicks show what the kicker does to a moving ball
_TRIED_CHIP = 0.08  # the most doubt in a lob's length that counts against it
_EXPOSED_ANGLE = 0.8  # from the kicker's front, within which an opponent can get at the ball
_WORTH_IF_CAUGHT = 0.2  # the share of a kick's score that is left if one does
_UNCHARGED_WORTH = 0.2  # the share of a kick's score that is left while the kicker charges
_UNCHARGED_RECEIVER = 0.7  # and of a pass's, to a robot whose kicker does
_SETTING_OFF = 1.0  # seconds by which a receiver that can run has started
_IN_THE_WAY = 1.2  # metres from the ball
_TOUCH_SPREAD = 0.25  # goal widths; a receiver that is further off its aim catches the ball
_TOUCH_ERROR = 0.04  # radians, with a kicker that is known: the ball's spin bends the shot
_CLEARING_SPEED = 3.0  # m/s
_CLEARING_HOP = 0.45  # half lengths of the field

Option = tuple[float, Plan]


class ModernAttack:
    on_the_move = True

    def __init__(self, predictions: Predictions) -> None:
        self._predictions = predictions
        self._carrying = Carrying(predictions)
        self._tick = 0
        self._spots: dict[int, Vec] = {}
        self._touch_aim = 0.0
        # Compile now, before any robot moves.
        point, state, rest = (0.0, 0.0), (0.0,) * 4, (predictions.opponents, Specs())
        best_shot(point, 0.0, 0.0, 0.0, *rest)
        best_lob(point, 0.0, *rest)
        rate_pass(point, point, 0.0, 0.0, *rest)
        pass_options(point, 0.0, state, point, 0.0, *rest)
        rating_map(point, *rest, np.zeros(1), np.zeros(1))
        best_support(point, point, point, 0, np.zeros((0, 2)), *rest)

    def choose(self, situation: Situation, carrier: Robot) -> Plan:
        world, predictions = situation.world.of(carrier), self._predictions
        if world.game.phase is Phase.PENALTY:
            return take_penalty(situation, predictions, carrier)
        self._tick += 1
        options: list[Option] = [self._shot(situation, carrier), *self._passes(situation, carrier)]
        if world.can_dribble:
            options = [(s * self._chance_kept(world, carrier, plan), plan) for s, plan in options]
        options = [(s * _chance_past_mates(world, carrier, plan), plan) for s, plan in options]
        if not world.is_charged(carrier):
            options = [(score * _UNCHARGED_WORTH, plan) for score, plan in options]
        if carrier.id == world.keeper_id and world.field.in_area(world.ball.position, 0.1):
            worth = loss_value(0.0, predictions.specs(carrier)) + 1e-3
            options[0] = worth, self._clearance(world, carrier, situation.age)
            rival, ball = nearest(world.theirs, world.ball.position), world.ball.position
            if rival and rival.position.distance(ball) < 2.5 * world.contact and world.can_dribble:
                options.append((1.0, Carry(carrier.position.towards(rival.position, -0.3), ball)))
        elif world.can_dribble or not world.our_restart:
            options += self._carrying.options(situation, carrier)
        best = max(options, key=lambda option: option[0])[1]
        world.draw.later(_draw_options, world, carrier, options, best)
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

    def _shot(self, situation: Situation, carrier: Robot) -> tuple[float, Shot]:
        world, predictions, last = situation.world.of(carrier), self._predictions, situation.plan
        specs, loyalty = predictions.specs(carrier), predictions.parameters.loyalty
        options = [rated_shot(world, carrier, predictions.opponents, specs)]
        if specs.lobs_score and world.time - situation.stopped_at > predictions.parameters.lob_wait:
            if specs.chip_error > _TRIED_CHIP:  # it is worth what it will teach, too
                specs = specs.replaced(chip_error=_TRIED_CHIP)
            options.append(rated_lob(world, carrier, predictions.opponents, specs))

        def worth(option: tuple[float, Shot]) -> float:
            kept = isinstance(last, Shot) and bool(last.chip) == bool(option[1].chip)
            return option[0] * (loyalty if kept else 1.0)

        best = max(options, key=worth)
        return worth(best) + 0.8 * loss_value(world.ball.position.x, specs) + 1e-3, best[1]

    def _clearance(self, world: World, carrier: Robot, held: float) -> Shot:
        """With nobody to pass to, the keeper sends the ball up a wing, ever less exactly."""
        specs, side = self._predictions.specs(carrier), 1 if world.ball.position.y > 0 else -1
        aim = Vec(0.0, side * 0.6 * world.field.half_width)
        spread = 0.3 + held**3
        if not can_lob(world):
            return Shot(aim, _CLEARING_SPEED / strength(world.estimates.kicker(carrier.id)), spread)
        length = _CLEARING_HOP * world.field.half_length
        power, chip = chip_powers(world, carrier, length, specs.chip_climb)
        return Shot(aim, power, spread, chip)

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
        score, best = self._rated_pass(situation, carrier, mate)
        return best if score > 0 else None

    def shot(self, situation: Situation, carrier: Robot) -> Shot:
        return self._shot(situation, carrier)[1]

    def timed_pass(
        self, situation: Situation, carrier: Robot, mate: Robot, point: Vec, insist: bool
    ) -> Pass | None:
        """A pass to a point that is due once the mate can be there. None if it is blocked."""
        world, opponents = situation.world, self._predictions.opponents
        ball = world.ball.position
        specs, distance = self._predictions.specs(carrier, mate), ball.distance(point)
        state = (*mate.position, *mate.velocity)
        ready = time_to_reach(
            state, float(point.x), float(point.y), specs.top_speed, specs.acceleration
        )
        held_back = situation.age > _SETTING_OFF and mate.velocity.length < 0.1  # as at a kick-off
        _, speed, chip = rate_pass((*ball,), (*point,), 0.0, ready * held_back, opponents, specs)
        blocked, speed = not speed, speed or flat_speed(distance, specs.pass_speed, specs)
        due = held_back or ready + specs.settling < ball_time(speed, chip, distance, specs)
        if blocked and due and not insist:
            return None
        return Pass(mate.id, point, *powers(world, carrier, speed, chip), due)

    def _rated_pass(self, situation: Situation, carrier: Robot, mate: Robot) -> tuple[float, Pass]:
        world, predictions = situation.world, self._predictions
        plan = situation.plan
        last = plan if isinstance(plan, Pass) and plan.receiver == mate.id else None
        spot = situation.script.spots.get(mate.id) or self._spots.get(mate.id, mate.position)
        hint = last.aim if last else spot
        start = (*world.ball.position,), carrier.heading, (*mate.position, *mate.velocity)
        inputs = predictions.opponents, predictions.specs(carrier, mate)
        rows = pass_options(*start, (*hint,), world.time * 24, *inputs).tolist()
        rows[0][0] *= predictions.parameters.loyalty if last else 1.0
        score, x, y, speed, chip = max(rows)
        score *= 1.0 if world.is_charged(mate) else _UNCHARGED_RECEIVER
        played = Pass(mate.id, Vec(x, y), *powers(world, carrier, speed, chip))
        if last and world.time - predictions.shooting_at < 0.1:  # it is turning to shoot at once
            heading = heading_to_redirect(world, mate, played, shot_at(world, self._touch_aim))
            turning = abs(wrap(heading - mate.heading)) / world.limits_of(mate).max_turn_rate
            flight = ball_time(speed, chip, world.ball.position.distance(played.aim), inputs[1])
            played = played._replace(due=turning < flight)
        return score, played

    def support(self, situation: Situation, robots: Sequence[Robot]) -> dict[int, Vec]:
        """Each supporter's place. One of them is searched afresh each tick."""
        world, predictions = situation.world, self._predictions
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
        world, ordered = world.of(robot), robot.id == situation.script.shooter
        source = point.bearing(ball.position) if situation.carrier else (-ball.velocity).angle
        committed = world.time - predictions.shooting_at < 0.1
        angle = abs(wrap(point.bearing(world.field.their_goal) - source))
        if angle > ONE_TOUCH_ANGLE + 0.15 * committed or not world.is_charged(robot):
            return None
        wait = ball.position.distance(point) / max(ball.velocity.length, 1.5)
        if committed and wait < 0.2 and not situation.carrier:
            y = self._touch_aim  # too late to turn
        else:
            specs = predictions.specs(robot)
            speed = specs.pass_speed
            if not situation.carrier:
                _, speed = arrival(ball, ball.position.distance(point), world.settings.ball)
            strike = Strike(world.estimates.kicker(robot.id), Vec.polar(source, -speed))
            error = strike.aim_error(point.bearing(world.field.their_goal), specs.shot_speed)
            doubtful = specs.replaced(aim_error=hypot(_TOUCH_ERROR, error))
            last = point.bearing(Vec(world.field.half_length, self._touch_aim))
            inputs = (*point,), last, wait, float(committed), predictions.opponents
            score, y = best_shot(*inputs, doubtful)
            if strike.kicker.slide.samples < _FIRST_TRIES:  # it is worth what it will teach, too
                score = best_shot(*inputs, specs)[0]
            needed = specs.first_touch * (0.0 if ordered else 1.0)
            if world.can_dribble and score < needed * (0.7 if committed else 1.0):
                return None
        predictions.shooting_at, self._touch_aim = world.time, y
        return shot_at(world, y)._replace(spread=_TOUCH_SPREAD * world.field.goal_width)


def _chance_past_mates(world: World, carrier: Robot, plan: Plan) -> float:
    """A teammate that stands close in the lane cannot get out of the way."""
    if isinstance(plan, Carry) or plan.chip:
        return 1.0
    ball, receiver = world.ball.position, plan.receiver if isinstance(plan, Pass) else None
    for mate in world.ours:
        if mate.position.distance(ball) < _IN_THE_WAY and mate.id not in (carrier.id, receiver):
            soon = mate.position + mate.velocity * 0.2
            if distance_to_segment(soon, ball, plan.aim) < 1.5 * world.limits.radius:
                return _WORTH_IF_CAUGHT
    return 1.0


def _draw_options(world: World, carrier: Robot, options: list[Option], best: Plan) -> None:
    for score, plan in options:
        point = plan.target if isinstance(plan, Carry) else plan.aim
        colour, layer = ("white", "lanes") if plan is best else ("silver", "options")
        world.draw.line((world.ball.position, point), colour, layer)
        world.draw.label(point, f"{type(plan).__name__.lower()} {score:.2f}", colour, "options")
        name = f"pass to {plan.receiver}" if isinstance(plan, Pass) else type(plan).__name__.lower()
        world.draw.option(carrier.id, name, score, point, chosen=plan is best)
