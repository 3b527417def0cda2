"""Noticing a robot that is seen but does not obey."""

from coach.commands import Command
from coach.model.geometry import ZERO, Vec, wrap
from coach.model.scene import Robot, Scene
from coach.settings import Settings, TeamSettings

_MOVED, _TURNED = 0.03, 0.25  # metres and radians that prove a robot alive, beyond camera noise
_OWED_TRAVEL, _OWED_TURN = 0.25, 1.5  # what it must have been told to do before it is blamed
_DEAD_BAND = 0.25  # the share of top speed below which cheap motors may not turn at all
_CONTACT = 0.07  # a gap between rims that still counts as touching: the ball fits in it


class JamWatch:
    """One robot. Time spent pushing another robot, or the ball into a wall, does not count."""

    def __init__(self, settings: Settings, team: TeamSettings) -> None:
        self._settings, self._limits = settings, team.robots
        self._anchor: Robot | None = None
        self._travel, self._turn, self._effort = ZERO, 0.0, 0.0

    def reset(self) -> None:
        self._anchor = None

    def jammed(self, robot: Robot, command: Command, scene: Scene, dt: float) -> bool:
        anchor, limits = self._anchor, self._limits
        if (
            anchor is None
            or anchor.position.distance(robot.position) > _MOVED
            or abs(wrap(robot.heading - anchor.heading)) > _TURNED
        ):
            self._anchor, self._travel, self._turn, self._effort = robot, ZERO, 0.0, 0.0
            return False
        wanted = Vec(command.forward, command.left).rotated(robot.heading)
        driving = wanted.length > _DEAD_BAND * min(limits.max_speed, 1.0)
        turning = abs(command.turn) > _DEAD_BAND * limits.max_turn_rate
        if not (driving or turning) or self._held_up(robot, wanted, scene):
            return False
        # Sums with their signs, so that a robot which trembles on the spot owes nothing.
        self._travel += wanted * dt
        self._turn += command.turn * dt
        self._effort += dt
        owing = self._travel.length > _OWED_TRAVEL or abs(self._turn) > _OWED_TURN
        return owing and self._effort > self._settings.safety.jam_time

    def _held_up(self, robot: Robot, wanted: Vec, scene: Scene) -> bool:
        settings, radius = self._settings, self._limits.radius
        ways = [
            other.position - robot.position
            for other in scene.robots
            if other is not robot
            and other.position.distance(robot.position)
            < radius + settings.team(other.team).robots.radius + _CONTACT
        ]
        ball, field = scene.ball.position, settings.field
        at_wall = not field.contains(ball, field.margin - field.corner_cut - _CONTACT)
        if at_wall and ball.distance(robot.position) < radius + _CONTACT:
            ways.append(ball - robot.position)
        return any(way.dot(wanted) >= 0 for way in ways)
