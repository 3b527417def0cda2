"""Noticing a robot that does not get where it is told: dead, lifted, or pushing in vain."""

from collections.abc import Sequence

from coach.commands import Command
from coach.model.geometry import ZERO, Vec, wrap
from coach.model.scene import Robot
from coach.settings.robots import RobotSettings

LONGEST_STALL = 5.0  # seconds for which motors may push against something
NOT_MOVING = "does not move when told to: it may be lifted, switched off or out of radio range"
STALLED = f"has pushed for {LONGEST_STALL:g} s without moving"

_MOVED, _TURNED = 0.03, 0.25  # metres and radians that prove a move, beyond camera noise
_OWED_TRAVEL, _OWED_TURN = 0.2, 1.5  # what it must have been told to do before it is blamed
_LEAST_SHARE = 0.25  # of what it is told, that even a weak robot does
_COASTING = 0.5  # m/s; a faster robot may need a while to turn round, and is `StrayWatch`'s matter
_DEAD_BAND = 0.25  # the share of top speed below which cheap motors may not turn at all


class JamWatch:
    """One robot. It has `patience` seconds in the open, and longer against an obstacle."""

    def __init__(self, limits: RobotSettings, patience: float, robot: Robot) -> None:
        self._limits, self._patience = limits, patience
        self._pushing_from, self._pushing = robot, 0.0
        self._wanted, self._wanted_turn = ZERO, 0.0  # at the last tick
        self._start_over(robot)

    def _start_over(self, robot: Robot) -> None:
        self._start, self._travel, self._turn, self._effort = robot, ZERO, 0.0, 0.0
        self._swing_from = robot.heading

    def fault(
        self, robot: Robot, command: Command, obstacles: Sequence[Vec], jostled: bool, dt: float
    ) -> str:
        """`obstacles` are the ways to what it touches. If `jostled`, any move will do."""
        wanted = Vec(command.forward, command.left).rotated(robot.heading)
        drives = wanted.length > _DEAD_BAND * min(self._limits.max_speed, 1.0)
        turns = abs(command.turn) > _DEAD_BAND * self._limits.max_turn_rate
        # Commands that flip from one tick to the next get no robot anywhere.
        trying = (drives and wanted.dot(self._wanted) >= 0) or (
            turns and command.turn * self._wanted_turn >= 0
        )
        self._wanted, self._wanted_turn = wanted, command.turn
        # Turning is judged swing by swing, from the heading at which the robot turned back.
        if turns and command.turn * self._turn < 0:
            self._turn, self._swing_from = 0.0, robot.heading
        elif wrap(robot.heading - self._swing_from) * self._turn < 0:
            self._swing_from = robot.heading
        if _has_moved(self._pushing_from, robot):
            self._pushing_from, self._pushing = robot, 0.0
        self._pushing = max(self._pushing + (dt if trying else -dt), 0.0)  # rest cools
        coasting = jostled or not trying or robot.velocity.length > _COASTING
        if self._has_obeyed(robot) or (coasting and _has_moved(self._start, robot)):
            self._start_over(robot)
        elif trying and not any(way.dot(wanted) >= 0 for way in obstacles):
            # Sums with their signs, so that a robot which trembles on the spot owes nothing.
            self._travel += wanted * dt
            self._turn += command.turn * dt
            self._effort += dt
        owing = self._travel.length > _OWED_TRAVEL or abs(self._turn) > _OWED_TURN
        if owing and self._effort > self._patience:
            return NOT_MOVING
        return STALLED if self._pushing > max(LONGEST_STALL, self._patience) else ""

    def _has_obeyed(self, robot: Robot) -> bool:
        """Along the way that it was told, so that a trembling hand does not count."""
        travel = (robot.position - self._start.position).dot(self._travel.unit())
        turn = wrap(robot.heading - self._swing_from)
        return travel > max(_MOVED, _LEAST_SHARE * self._travel.length) or (
            turn * self._turn > 0 and abs(turn) > max(_TURNED, _LEAST_SHARE * abs(self._turn))
        )


def _has_moved(before: Robot, robot: Robot) -> bool:
    turned = abs(wrap(robot.heading - before.heading))
    return before.position.distance(robot.position) > _MOVED or turned > _TURNED
