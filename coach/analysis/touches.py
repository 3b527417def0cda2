"""Which robot touches the ball, for the umpire and the analysis alike."""

from math import dist, hypot, inf

from coach.model.geometry import distance_to_segment
from coach.model.scene import Ball, Robot, Scene
from coach.settings import Settings
from coach.teams import Team

NEAR = 0.08  # between the ball and a robot's hull
CONTACT_GAP = 0.004
CARRYING_SPEED = 0.5  # relative to the robot; anything faster must bounce to have touched
OVERLAP = -0.04  # a ball this deep within a robot's outline is flying over it
OVERFLIGHT_TIME = 0.12
IMPACT = 0.25  # m/s of change in one tick that neither friction nor noise explains
IMPACT_SHARE = 0.15  # of the speed, where that is more
IMPACT_GAP = 0.03
IMPACT_DELAY = 0.05  # how late a tracker may show a kick


class Touches:
    """A touch is a ball that moves with a robot, or is struck beside one.

    Distance alone will not do: a fast ball can hit a robot and be well clear of it by the next
    frame, and a camera shows a chip as passing straight through.
    """

    def __init__(self, settings: Settings) -> None:
        robots = (settings.blue.robots, settings.yellow.robots)
        self._reach = {t: settings.team(t).robots.radius + settings.ball.radius for t in Team}
        self._height = max(robot.height for robot in robots)
        self.current: Robot | None = None  # touching in this tick
        self.last: Robot | None = None  # as it was at its latest touch
        self.near: list[Robot] = []  # within NEAR of the ball
        self.gap = inf  # between the ball and the nearest robot
        self._before: Ball | None = None
        self._previous: Robot | None = None  # the toucher before `last`
        self._since = self._overflown = -inf

    def reset(self) -> None:
        self.current = self.last = self._previous = self._before = None

    def update(self, scene: Scene) -> None:
        ball, reach = scene.ball, self._reach
        position = ball.position
        toucher, least, self.near = None, inf, []
        for robot in scene.robots:
            gap = dist(robot.position, position) - reach[robot.team]
            if gap < NEAR:
                self.near.append(robot)
            if gap < least:
                toucher, least = robot, gap
        self.gap = least
        before, self._before = self._before, ball
        if least < OVERLAP:
            self._overflown = scene.time
            if same_robot(toucher, self.last) and scene.time - self._since < OVERFLIGHT_TIME:
                self.last = self._previous  # it did not bounce off after all
        if ball.height > self._height or 0 <= scene.time - self._overflown < OVERFLIGHT_TIME:
            toucher = None
        elif toucher is None or least > IMPACT_GAP or not _carries(toucher, ball, least):
            toucher = self._striker(scene) if before and _was_struck(before, ball) else None
        self.current = toucher
        if toucher is not None:
            if not same_robot(toucher, self.last):
                self._previous, self._since = self.last, scene.time
            self.last = toucher

    def _striker(self, scene: Scene) -> Robot | None:
        """The robot that the ball is coming away from."""
        here = scene.ball.position
        earlier = here - scene.ball.velocity * IMPACT_DELAY
        striker, least = None, IMPACT_GAP
        for robot in scene.robots:
            gap = distance_to_segment(robot.position, earlier, here) - self._reach[robot.team]
            if gap < least:
                striker, least = robot, gap
        return striker


def same_robot(one: Robot | None, other: Robot | None) -> bool:
    return one is not None and other is not None and one.id == other.id and one.team is other.team


def _carries(robot: Robot, ball: Ball, gap: float) -> bool:
    if gap > CONTACT_GAP and not robot.has_ball:
        return False
    swing = abs(robot.spin) * robot.position.distance(ball.position)
    return ball.velocity.distance(robot.velocity) < CARRYING_SPEED + swing


def _was_struck(before: Ball, ball: Ball) -> bool:
    old, new = before.velocity, ball.velocity
    change = hypot(new[0] - old[0], new[1] - old[1])
    if change < IMPACT:
        return False
    speed = old.length
    least = max(IMPACT, IMPACT_SHARE * speed)
    # Sliding and bouncing only slow the ball along its line, and by less than half.
    slowed = speed * speed / 2 < old.dot(new) < speed * speed
    return change >= least and not (slowed and abs(old.cross(new)) < least * speed)
