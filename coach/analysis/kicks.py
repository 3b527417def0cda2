"""Finds kicks: a ball that leaves a robot's front faster than a bounce or a push could send it."""

from enum import StrEnum
from math import cos, sin
from typing import NamedTuple

from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball, Robot
from coach.settings import Settings
from coach.teams import Team

WEAKEST_KICK = 0.45  # m/s beyond what a bounce explains
WEAKEST_IN_A_DUEL = 1.0  # where a ball can be squeezed out between two robots
LEAVING_SPEED = 0.25  # away from the kicker; a dribbled ball jitters by less
REBOUND = 0.6  # the most of its approach speed that a ball keeps off a kicker
KICKER_GAP = 0.04  # a ball was at most this far from the hull in the last scene before its kick
KICKER_HALF_WIDTH = 0.06
LONGEST_FRAME = 0.03  # seconds
TRACKER_LAG = 0.08  # a ball that was hidden when kicked shows its speed only frames later


class Outcome(StrEnum):
    OPEN = "open"  # nobody has touched the ball since, or play was stopped first
    KEPT = "kept"  # the kicker got it back
    RECEIVED = "received"  # by a teammate
    INTERCEPTED = "intercepted"
    SAVED = "saved"
    MISSED = "missed"  # a shot that came back from a post or a wall
    OUT = "out"
    GOAL = "goal"


class Kick(NamedTuple):
    """In vision's axes. Its direction, and so its aim, is refined during its first 0.3 s."""

    time: float  # on the match clock
    robot: Robot  # as it was just before
    origin: Vec
    velocity: Vec  # the ball's, just after
    climb: float = 0.0  # upward speed, so above 0 for a chip
    end: Vec = ZERO  # where the outcome was decided
    at_goal: bool = False  # hard enough to reach it, and at most a quarter of its width wide
    on_target: bool = False  # and between the posts
    outcome: Outcome = Outcome.OPEN
    receiver: Robot | None = None  # the next robot to touch the ball

    @property
    def is_shot(self) -> bool:
        ours = self.outcome in (Outcome.RECEIVED, Outcome.KEPT)
        return self.outcome is Outcome.GOAL or (self.at_goal and not ours)

    @property
    def is_pass(self) -> bool:
        """Whether it was a pass or a clearance, received or not."""
        return not self.is_shot and self.outcome not in (Outcome.OPEN, Outcome.KEPT)


class _Approach(NamedTuple):
    """The last scene in which a ball beside a robot was not leaving its front."""

    time: float
    robot: Robot
    ball: Ball


class KickDetector:
    """Gives each kick when the ball is `touches.NEAR` clear of the robot."""

    def __init__(self, settings: Settings) -> None:
        self._reach = {t: settings.team(t).robots.radius + settings.ball.radius for t in Team}
        self.reset()

    def reset(self) -> None:
        self._approaches: dict[tuple[Team, int], _Approach] = {}
        self._velocity = ZERO  # the ball's, in the scene before

    def update(self, ball: Ball, near: list[Robot], time: float) -> Kick | None:
        """`near` holds the robots beside the ball."""
        left, incoming, self._velocity = self._approaches, self._velocity, ball.velocity
        if not near and not left:
            return None
        self._approaches = {}
        for robot in near:
            key = robot.team, robot.id
            # A fast ball can come in and be kicked between two scenes.
            approach = left.pop(key, None) or _Approach(time, robot, Ball(ball.position, incoming))
            leaving = _leaving_speed(ball.velocity, robot) >= LEAVING_SPEED
            if not (leaving or _in_mid_bounce(approach, ball, time)):
                approach = _Approach(time, robot, ball)
            self._approaches[key] = approach
        for key, approach in left.items():
            if self._was_kicked(approach, ball, WEAKEST_IN_A_DUEL if near else WEAKEST_KICK):
                robot, start = approach.robot, approach.ball
                climb, end = max(ball.climb, 0.0), ball.position
                return Kick(approach.time, robot, start.position, ball.velocity, climb, end)
            if time - approach.time < TRACKER_LAG and not near:
                self._approaches[key] = approach
        return None

    def _was_kicked(self, approach: _Approach, ball: Ball, weakest: float) -> bool:
        robot, start = approach.robot, approach.ball
        offset = (start.position - robot.position).rotated(-robot.heading)
        slack = start.velocity.distance(robot.velocity) * LONGEST_FRAME
        in_front = 0 < offset.x < self._reach[robot.team] + KICKER_GAP + slack
        if not in_front or abs(offset.y) > KICKER_HALF_WIDTH + slack:
            return False
        before = _leaving_speed(start.velocity, robot)
        return _leaving_speed(ball.velocity, robot) > max(before, -REBOUND * before) + weakest


def _in_mid_bounce(approach: _Approach, ball: Ball, time: float) -> bool:
    """Whether the ball has only just been checked, and may yet come back off the kicker."""
    checked = ball.velocity.length < approach.ball.velocity.length / 2
    return checked and time - approach.time < LONGEST_FRAME


def _leaving_speed(velocity: Vec, robot: Robot) -> float:
    """How fast a ball moves along a robot's heading, relative to the robot."""
    own, heading = robot.velocity, robot.heading
    return (velocity.x - own.x) * cos(heading) + (velocity.y - own.y) * sin(heading)
