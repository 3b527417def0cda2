"""Navigation by time-optimal trajectories, planned afresh every tick."""

from collections import defaultdict
from math import hypot

import numpy as np

from coach.compliance.zones import Zones
from coach.model.drawing import Sketch
from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.bang_bang import State, duration, plan, state_at
from coach.motion.path_search import Disc, Route, Table, find_route
from coach.motion.steering import straight_to

_SETTLING_DISTANCE = 0.02  # closer than this, switching between full throttles would chatter
_TEAMMATE_SHARE = 0.3  # of the margin for an opponent: teammates keep clear of us too
_UNWARY_SHARE = 0.2  # of the margin that a wary intent keeps from moving robots
_NOBODY = np.zeros((0, 6))
_NO_ROUTE: Route = (0.0, 0.0, 0.0)


class Trajectories:
    def __init__(self) -> None:
        self._routes: dict[int, Route] = {}
        self._robots: tuple[Robot, ...] = ()  # as they were when `_discs` was filled
        self._ticks = 0
        self._recent_speeds: defaultdict[tuple[object, ...], float] = defaultdict(float)
        self._discs = _NOBODY
        self._boxes: dict[tuple[tuple[float, float, float], ...], Table] = {}
        # Compile now, before any robot moves.
        still, point, no_boxes = (0.0, 0.0, 0.0, 0.0), (1.0, 1.0), np.zeros((0, 3))
        find_route(
            still, point, 1.0, 1.0, _NOBODY, 1.0, (*still, 0.0), no_boxes, _NO_ROUTE, point, 0.1, 0
        )
        _trace(Sketch(watched=False), still, Vec(1.0, 0.0), _NO_ROUTE, 1.0, 1.0)

    def velocity(
        self, world: World, robot: Robot, intent: Intent, zones: Zones, moving: Vec, dt: float
    ) -> Vec:
        limits = world.limits.with_ball if robot.has_ball and intent.dribble else world.limits
        (x, y), target = robot.position, intent.target
        offset = target - robot.position
        if offset.length < _SETTLING_DISTANCE:
            return straight_to(offset, limits) + intent.drift
        # Aiming where a drifting target will be keeps up with it.
        lead = intent.drift * (intent.drift.length / (2 * limits.max_acceleration) + dt)
        state = (float(x), float(y), moving.x, moving.y)
        top, rate = min(limits.max_speed, intent.speed, zones.speed), limits.max_acceleration
        top = max(float(top), 0.01)
        if zones.areas not in self._boxes:
            self._boxes[zones.areas] = np.array(zones.areas, dtype=np.float64).reshape(-1, 3)
        if world.robots is not self._robots:
            self._look(world, dt)
        route, velocity = find_route(
            state,
            (float(target.x + lead.x), float(target.y + lead.y)),
            top,
            rate,
            self._discs if intent.avoid_robots else _NOBODY,
            1.0 if intent.wary else _UNWARY_SHARE,
            _ball_disc(world, intent, zones),
            self._boxes[zones.areas],
            self._routes.get(robot.id, _NO_ROUTE),
            (world.field.half_length + limits.radius, world.field.half_width + limits.radius),
            dt,
            self._ticks,
        )
        self._routes[robot.id] = route
        world.draw.later(_trace, world.draw, state, target, route, top, rate)
        return Vec(*velocity)

    def _look(self, world: World, dt: float) -> None:
        """Once a tick: a disc for each robot."""
        self._robots, width, recent = world.robots, 2 * world.limits.radius, self._recent_speeds
        self._ticks += 1
        numbers: list[float] = []
        for robot in world.robots:
            name, (vx, vy) = robot[:2], robot.velocity
            speed, before = hypot(vx, vy), recent[name] * (1 - dt)
            speed = recent[name] = speed if speed > before else before
            share = _TEAMMATE_SHARE if robot.team is world.team else 1.0
            numbers += robot.position.x, robot.position.y, vx, vy, width, speed * share
        self._discs = np.array(numbers, np.float64).reshape(-1, 6)


def _ball_disc(world: World, intent: Intent, zones: Zones) -> Disc:
    if zones.ball is not None:
        return zones.ball.start.x, zones.ball.start.y, 0.0, 0.0, zones.ball.radius
    (x, y), (vx, vy) = world.ball.position, world.ball.velocity
    radius = world.limits.radius + world.settings.ball.radius if intent.avoid_ball else 0.0
    return x, y, vx, vy, radius


def _trace(draw: Sketch, state: State, target: Vec, route: Route, top: float, rate: float) -> None:
    x, y, branch = route
    first = plan(state, x, y, top, rate)
    second = plan(state_at(first, branch), float(target.x), float(target.y), top, rate)
    step = duration(second) / 6
    points = [state_at(first, branch * index / 3) for index in range(3 if branch else 0)]
    points += [state_at(second, step * index) for index in range(7)]
    draw.line([Vec(point[0], point[1]) for point in points], layer="paths")
