"""Navigation by time-optimal trajectories, planned afresh every tick."""

import numpy as np

from coach.compliance.zones import Zones
from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.motion.bang_bang import State, duration, plan, state_at
from coach.motion.path_search import Route, Table, find_route
from coach.motion.steering import straight_to
from coach.teams import Team

_SETTLING_DISTANCE = 0.02  # closer than this, switching between full throttles would chatter
_TEAMMATE_SHARE = 0.3  # of the margin for an opponent: teammates keep clear of us too
_UNWARY_SHARE = 0.2  # of the margin that a wary intent keeps from moving robots
_NO_ROUTE: Route = (0.0, 0.0, 0.0)


class Trajectories:
    def __init__(self) -> None:
        self._routes: dict[int, Route] = {}
        self._robots: tuple[Robot, ...] = ()  # as they were when `_discs` was filled
        self._ticks = 0
        self._recent_speeds: dict[tuple[Team, int], float] = {}
        self._discs = np.zeros((1, 6))
        self._boxes: dict[tuple[tuple[float, float, float], ...], Table] = {}
        # Compile now, before any robot moves.
        still, point, no_boxes = (0.0, 0.0, 0.0, 0.0), (1.0, 1.0), np.zeros((0, 3))
        find_route(still, point, 1.0, 1.0, self._discs, no_boxes, _NO_ROUTE, point, 0.1, 0)
        _trace(still, Vec(1.0, 0.0), _NO_ROUTE, 1.0, 1.0)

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
        route, velocity = find_route(
            state,
            (float(target.x + lead.x), float(target.y + lead.y)),
            top,
            rate,
            self._obstacles(world, robot, intent, zones, dt),
            self._boxes[zones.areas],
            self._routes.get(robot.id, _NO_ROUTE),
            (world.field.half_length + limits.radius, world.field.half_width + limits.radius),
            dt,
            self._ticks,
        )
        self._routes[robot.id] = route
        if world.draw.watched:
            world.draw.line(_trace(state, target, route, top, rate), layer="paths")
        return Vec(*velocity)

    def _obstacles(
        self, world: World, robot: Robot, intent: Intent, zones: Zones, dt: float
    ) -> Table:
        """A row for each robot and one for the ball; a row with no radius is ignored."""
        radius = world.limits.radius
        if world.robots is not self._robots:
            self._robots = world.robots
            self._ticks += 1
            rows = []
            for other in world.robots:
                key = other.team, other.id
                speed = max(self._recent_speeds.get(key, 0.0) * (1 - dt), other.velocity.length)
                self._recent_speeds[key] = speed
                speed *= _TEAMMATE_SHARE if other.team is world.team else 1.0
                rows.append((*other.position, *other.velocity, 2 * radius, speed))
            self._discs = np.array([*rows, (*world.ball.position, *world.ball.velocity, 0.0, 0.0)])
        discs = self._discs.copy()
        if not intent.avoid_robots:
            discs[:, 4] = 0.0
        if not intent.wary:
            discs[:, 5] *= _UNWARY_SHARE
        discs[world.robots.index(robot), 4] = 0.0
        if zones.ball is not None:
            discs[-1] = (*zones.ball.start, 0.0, 0.0, zones.ball.radius, 0.0)
        elif intent.avoid_ball:
            discs[-1, 4] = radius + world.settings.ball.radius
        return discs


def _trace(state: State, target: Vec, route: Route, top: float, rate: float) -> list[Vec]:
    """Points along a route, to draw."""
    x, y, branch = route
    first = plan(state, x, y, top, rate)
    second = plan(state_at(first, branch), float(target.x), float(target.y), top, rate)
    step = duration(second) / 6
    points = [state_at(first, branch * index / 3) for index in range(3 if branch else 0)]
    points += [state_at(second, step * index) for index in range(7)]
    return [Vec(point[0], point[1]) for point in points]
