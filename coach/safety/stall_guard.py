"""Making a robot give up a push that gets nowhere, before its motors overheat."""

from cmath import phase
from math import inf

from coach.model.geometry import ZERO, Vec, wrap
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World
from coach.safety.limits import Limiter
from coach.safety.obstacles import touching

# Seconds. Together they stay well under the time after which the supervisor cuts a robot off.
_CHECK_PERIOD = 0.5
_LONGEST_PUSH = 3.0
_BACKING_TIME = 0.5
_RESTING_TIME = 0.6
_COOLING_TIME = 3.6  # the rest of a robot that is pinned: longer than it has pushed

_BACKING_SPEED = 0.4  # m/s
_MOVED, _TURNED = 0.06, 0.5  # metres and radians between two checks, which no stalled robot makes
_EFFORT = 0.1  # the share of top speed, up to 1 m/s, and of top turn rate that counts as pushing
_OBEYED = 0.5  # the share of the commanded motion that shows a slow robot to be free


class StallGuard:
    """One robot. After a long push it backs off, and if it cannot, it rests."""

    def __init__(self) -> None:
        self._checked_at = self._pushing_since = self._gave_up_at = -inf
        self._position, self._heading = ZERO, 0.0  # at the last check
        self._travel, self._turn = 0j, 0.0  # commanded since then
        self._retreat = ZERO

    def relieve(
        self, world: World, robot: Robot, intent: Intent, last: Limiter, dt: float
    ) -> Intent:
        """The same intent, or one that ends a stall. `last` holds the command of `dt` ago."""
        self._travel += complex(*last.moving) * dt
        self._turn += last.turning * dt
        if world.time - self._checked_at >= _CHECK_PERIOD:
            self._check(world, robot)
        elapsed = world.time - self._gave_up_at
        rested = elapsed - _BACKING_TIME
        if rested >= _COOLING_TIME or (rested >= _RESTING_TIME and not self._pinned(world, robot)):
            return intent
        state, velocity = ("back off", self._retreat) if elapsed < _BACKING_TIME else ("rest", ZERO)
        target = robot.position + velocity * _BACKING_TIME
        return Intent(target, robot.heading, state, velocity, 0.0, role=intent.role)

    def _pinned(self, world: World, robot: Robot) -> bool:
        """Whether it touches something both ahead and behind."""
        sides = [way.dot(self._retreat) for way in touching(robot, world.robots, world.settings)]
        return any(side > 0 for side in sides) and any(side < 0 for side in sides)

    def _check(self, world: World, robot: Robot) -> None:
        moved = robot.position.distance(self._position)
        turned = abs(wrap(robot.heading - self._heading))
        free = moved > _MOVED or turned > _TURNED
        if free:
            self._gave_up_at = -inf
        limits, least = world.limits, _EFFORT * _CHECK_PERIOD
        travel, turn = abs(self._travel), abs(self._turn)
        pushes = travel > least * min(limits.max_speed, 1.0) and moved < _OBEYED * travel
        twists = turn > least * limits.max_turn_rate and turned < _OBEYED * turn
        interrupted = world.time - self._checked_at > 2 * _CHECK_PERIOD  # by a halt
        if free or interrupted or not (pushes or twists):
            self._pushing_since = world.time
        elif world.time - self._pushing_since >= _LONGEST_PUSH:
            forwards = Vec.polar(phase(self._travel) if pushes else robot.heading)
            self._retreat = forwards * -_BACKING_SPEED
            self._pushing_since = self._gave_up_at = world.time
        self._checked_at, self._position, self._heading = world.time, robot.position, robot.heading
        self._travel, self._turn = 0j, 0.0
