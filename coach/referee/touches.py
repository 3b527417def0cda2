"""Which robot touches the ball, for the umpire and the statistics alike."""

from math import hypot, inf

from coach.geometry import distance_to_segment
from coach.scene import Ball, Robot, Scene
from coach.settings import Settings
from coach.teams import Team

CONTACT_GAP = 0.004
JOLT = 0.25  # m/s of change in one tick that neither friction nor noise explains
JOLT_GAP = 0.03
JOLT_DELAY = 0.05  # how late a tracker may show a kick


class Touches:
    """A touch is contact, or a jolt to a ball that has just been beside a robot.

    A fast ball can hit a robot and be well clear of it by the next frame, hence the jolt.
    """

    def __init__(self, settings: Settings) -> None:
        robots = (settings.blue.robots, settings.yellow.robots)
        self._reach = {t: settings.team(t).robots.radius + settings.ball.radius for t in Team}
        self._height = max(robot.height for robot in robots)
        self.current: Robot | None = None  # touching in this tick
        self.last: Robot | None = None  # as it was at its latest touch
        self.gap = inf  # between the ball and the nearest robot
        self._before: Ball | None = None

    def reset(self) -> None:
        self.current = self.last = self._before = None

    def update(self, scene: Scene) -> None:
        ball, reach = scene.ball, self._reach
        x, y = ball.position
        toucher, least = None, inf
        for robot in scene.robots:
            at = robot.position
            gap = hypot(at[0] - x, at[1] - y) - reach[robot.team]
            if gap < least:
                toucher, least = robot, gap
        self.gap = least
        before, self._before = self._before, ball
        if toucher is None or ball.height > self._height:
            toucher = None
        elif least > CONTACT_GAP and not (toucher.has_ball and least < JOLT_GAP):
            toucher = self._striker(scene) if before and _jolted(before, ball) else None
        self.current = toucher
        if toucher is not None:
            self.last = toucher

    def _striker(self, scene: Scene) -> Robot | None:
        """The robot that the ball is coming away from."""
        here = scene.ball.position
        earlier = here - scene.ball.velocity * JOLT_DELAY
        striker, least = None, JOLT_GAP
        for robot in scene.robots:
            gap = distance_to_segment(robot.position, earlier, here) - self._reach[robot.team]
            if gap < least:
                striker, least = robot, gap
        return striker


def same_robot(one: Robot | None, other: Robot | None) -> bool:
    return one is not None and other is not None and one.id == other.id and one.team is other.team


def _jolted(before: Ball, ball: Ball) -> bool:
    old, new = before.velocity, ball.velocity
    if hypot(new[0] - old[0], new[1] - old[1]) < JOLT:
        return False
    # Sliding and bouncing only slow the ball along its line, and by less than half.
    speed = old.length
    slowed = speed * speed / 2 < old.dot(new) < speed * speed
    return not (slowed and abs(old.cross(new)) < JOLT * speed)
