"""Rate every shot, pass and carry on one scale, and take the best."""

from collections.abc import Sequence
from functools import partial
from math import copysign

import numpy as np

from coach.model.geometry import Vec, wrap
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.playbook.plans import Carry, Pass, Plan, Shot
from coach.playbook.situation import Situation
from coach.skills.kicking import power_for_speed
from coach.strategies.modern.foresight import Foresight
from coach.strategies.modern.model import is_a_pair
from coach.strategies.modern.options import best_carry, best_support, pass_options, rating_map
from coach.strategies.modern.rating import ONE_TOUCH_ANGLE, best_shot, chance, turn_time

_LOYALTY = 1.25  # the factor by which a new plan must beat the one under way
_PATIENCE = 5.0  # seconds on the ball after which carrying on is worth nothing
_MATES_PER_TICK = 3
_ONE_TOUCH_CHANCE = 0.5
_SHIELD_RANGE = 4.0  # robot radii from the ball within which an opponent threatens it
_EXPOSED_ANGLE = 0.8  # from the kicker's front, within which an opponent can get at the ball
_WORTH_IF_CAUGHT = 0.2  # the share of a kick's score that is left if one does

Option = tuple[float, Plan]


class ModernAttack:
    on_the_move = True

    def __init__(self, foresight: Foresight) -> None:
        self._sight = foresight
        self._tick = 0
        self._spots: dict[int, Vec] = {}
        self._carried_to = Vec(0.0, 0.0)
        self._touch_aim = 0.0
        # Compile now, before any robot moves.
        point, state, rest = (0.0, 0.0), (0.0,) * 4, (foresight.rivals, foresight.model)
        best_shot(point, 0.0, 0.0, 0.0, *rest)
        pass_options(point, 0.0, state, point, 0.0, *rest)
        best_carry(state, point, point, 1.0, 0.0, *rest)
        rating_map(point, *rest, np.zeros(1), np.zeros(1))
        best_support(point, point, point, 0, np.zeros((0, 2)), *rest)

    def choose(self, game: Situation, carrier: Robot) -> Plan:
        world = game.world
        self._sight.look(world)
        self._tick += 1
        options = [self._shot(game, carrier), *self._passes(game, carrier)]
        if world.can_dribble and is_a_pair(world):  # nobody is at home if the ball is lost
            options = [(score * self._kept(world, carrier, plan), plan) for score, plan in options]
        if carrier.id == world.keeper_id and world.field.in_area(world.ball.position, 0.1):
            options.append((0.03, self._clearance(world, carrier)))
        elif world.carry_left > 0.1 and (world.can_dribble or not world.our_restart):
            options.append(self._carry(game, carrier))
        best = max(options, key=lambda option: option[0])[1]
        power = best.power if isinstance(best, Pass) and not best.chip else 0.0
        self._sight.gauge.aiming(world, carrier, power)
        if world.draw.watched:
            _draw_options(world, options, best)
        return best

    def _kept(self, world: World, carrier: Robot, plan: Plan) -> float:
        """The chance that no opponent takes the ball while the carrier turns to kick it."""
        ball, model = world.ball.position, self._sight.model
        rival = nearest(world.theirs, ball)
        if rival is None or isinstance(plan, Carry):
            return 1.0
        offset, turn = rival.position - ball, wrap(ball.bearing(plan.aim) - carrier.heading)
        # Angles from here on count in the direction of the turn.
        to_rival, turn = wrap(offset.angle - carrier.heading) * copysign(1.0, turn), abs(turn)
        if not -_EXPOSED_ANGLE < to_rival <= turn + _EXPOSED_ANGLE:
            return 1.0
        closing = max(-rival.velocity.dot(offset.unit()), model.top_speed / 2)
        arrives = max(offset.length - world.contact, 0.0) / closing
        hidden_again = turn_time(min(turn, to_rival + _EXPOSED_ANGLE), model)
        return _WORTH_IF_CAUGHT + (1 - _WORTH_IF_CAUGHT) * chance((arrives - hidden_again) / 2)

    def _shot(self, game: Situation, carrier: Robot) -> Option:
        world, sight = game.world, self._sight
        ball = world.ball.position
        heading = carrier.heading if carrier.has_ball else carrier.position.bearing(ball)
        turning = 1.0 if world.can_dribble else 2.0
        score, y = best_shot((*ball,), heading, 0.0, turning, sight.rivals, sight.model)
        loyalty = _LOYALTY if isinstance(game.plan, Shot) else 1.0
        return score * loyalty + 1e-3, self._shot_at(world, y)

    def _shot_at(self, world: World, y: float) -> Shot:
        field = world.field
        spread = min(0.5 * (field.goal_width / 2 - abs(y)), 0.12 * field.goal_width)
        return Shot(Vec(field.half_length, y), world.kicker.max_power, max(spread, 0.02))

    def _clearance(self, world: World, carrier: Robot) -> Shot:
        """With nobody to pass to, the keeper sends the ball up the nearer wing."""
        model, side = self._sight.model, 1 if world.ball.position.y > 0 else -1
        aim = Vec(0.0, side * 0.6 * world.field.half_width)
        speed = power_for_speed(world, carrier, 3.0)
        return Shot(aim, speed, 0.3, power_for_speed(world, carrier, model.chip_speed))

    def _passes(self, game: Situation, carrier: Robot) -> list[Option]:
        """The pass under way, and those to a few other mates in turn."""
        world = game.world
        mates = [r for r in world.ours if r is not carrier and r.id != world.keeper_id]
        return [
            self._rated_pass(game, carrier, mate)
            for index, mate in enumerate(mates)
            if game.plan is None
            or mate.id == game.receiver_id
            or (index + self._tick * _MATES_PER_TICK) % len(mates) < _MATES_PER_TICK
        ]

    def pass_to(self, game: Situation, carrier: Robot, mate: Robot) -> Pass | None:
        self._sight.look(game.world)
        score, best = self._rated_pass(game, carrier, mate)
        return best if score > 0 else None

    def _rated_pass(self, game: Situation, carrier: Robot, mate: Robot) -> tuple[float, Pass]:
        world, sight = game.world, self._sight
        last = game.plan if isinstance(game.plan, Pass) and game.plan.receiver == mate.id else None
        rows = pass_options(
            (*world.ball.position,),
            carrier.heading,
            (*mate.position, *mate.velocity),
            (*(last.aim if last else self._spots.get(mate.id, mate.position)),),
            world.time * 24,
            sight.rivals,
            sight.model,
        ).tolist()
        rows[0][0] *= _LOYALTY if last else 1.0
        score, x, y, speed, chip = max(rows)
        power = power_for_speed(world, carrier, 1 / sight.gauge.strength)
        return score, Pass(mate.id, Vec(x, y), speed * power, chip * power)

    def _carry(self, game: Situation, carrier: Robot) -> Option:
        world, sight, ball = game.world, self._sight, game.world.ball.position
        goal, carrying = world.field.their_goal, isinstance(game.plan, Carry)
        last = self._carried_to if carrying else ball.towards(goal, 3 * world.contact)
        if last.distance(ball) < world.contact / 2:
            last = goal  # arrived, so not an option any more
        score, x, y = best_carry(
            (*carrier.position, *carrier.velocity),
            (*ball,),
            (*last,),
            world.carry_left,
            self._tick * 0.4,
            sight.rivals,
            sight.model,
        )
        self._carried_to = point = Vec(x, y)
        score *= max(1 - (game.age / _PATIENCE) ** 2, 0.0)
        if not world.can_dribble:
            return 0.5 * score, Carry(point, goal)
        # Show the goal the kicker, and a close opponent the robot's back.
        rival = nearest(world.theirs, ball)
        if rival and self._threatens(world, rival):
            away = (carrier.position - rival.position).unit() + (goal - ball).unit() * 0.5
            return score, Carry(point, carrier.position + away * 10)
        return score, Carry(point.towards(goal, -world.contact), goal)

    def _threatens(self, world: World, rival: Robot) -> bool:
        offset, radius = world.ball.position - rival.position, world.limits.radius
        closing = max(rival.velocity.dot(offset.unit()), 0.0)
        return offset.length - 0.25 * closing < _SHIELD_RANGE * radius / 2

    def support(self, game: Situation, robots: Sequence[Robot]) -> dict[int, Vec]:
        """One supporter thinks again each tick; the others keep their places."""
        world, sight = game.world, self._sight
        sight.look(world)
        self._tick += game.carrier is None
        spots = {robot.id: self._spots.get(robot.id, robot.position) for robot in robots}
        source = world.ball.position
        if game.pass_played:
            source = game.pass_played.aim
        elif game.hunt and game.hunt.meeting:
            source = game.hunt.meeting
        robot = robots[self._tick % len(robots)]
        taken = np.array([spot for number, spot in spots.items() if number != robot.id])
        spots[robot.id] = Vec(
            *best_support(
                (*robot.position,),
                (*spots[robot.id],),
                (*source,),
                self._tick,
                taken.reshape(-1, 2),
                sight.rivals,
                sight.model,
            )
        )
        self._spots |= spots
        if world.draw.watched:
            world.draw.shade(partial(rating_map, (*source,), sight.rivals, sight.model), "rating")
        return spots

    def first_touch(self, game: Situation, robot: Robot, point: Vec) -> Shot | None:
        world, sight, ball = game.world, self._sight, game.world.ball
        sight.look(world)
        source = point.bearing(ball.position) if game.carrier else (-ball.velocity).angle
        committed = world.time - sight.shooting_at < 0.1
        angle = abs(wrap(point.bearing(world.field.their_goal) - source))
        if angle > ONE_TOUCH_ANGLE + 0.15 * committed:
            return None
        wait = ball.position.distance(point) / max(ball.velocity.length, 1.5)
        if committed and wait < 0.2 and not game.carrier:
            y = self._touch_aim  # too late to turn
        else:
            score, y = best_shot((*point,), 0.0, wait, 0.0, sight.rivals, sight.model)
            if world.can_dribble and score < _ONE_TOUCH_CHANCE * (0.7 if committed else 1.0):
                return None
        sight.shooting_at, self._touch_aim = world.time, y
        return self._shot_at(world, y)._replace(spread=0.3 * world.field.goal_width)


def _draw_options(world: World, options: list[Option], best: Plan) -> None:
    for score, plan in options:
        point = plan.target if isinstance(plan, Carry) else plan.aim
        colour, layer = ("white", "lanes") if plan is best else ("silver", "options")
        world.draw.line((world.ball.position, point), colour, layer)
        world.draw.label(point, f"{type(plan).__name__.lower()} {score:.2f}", colour, "options")
