"""What tasks, rewards and observations are computed from."""

from cmath import rect
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coach.model.scene import Ball, Robot
from coach.settings import Settings
from coach.settings.robots import RobotSettings
from coach.teams import Team

Points: TypeAlias = NDArray[np.complex128]  # x + yj
Numbers: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]

# A table is [agent, body, column]. Its bodies are the ball, the agent's own robot, the teammates
# and the opponents. The ball has its height in the place of a robot's facing.
POSITION, VELOCITY, FACING, SPIN, HAS_BALL = range(COLUMNS := 5)
HEIGHT = FACING
BALL, OWN, OTHERS = range(3)


class State(NamedTuple):
    """One row for each agent, in its team's axes: it attacks +x. Points are complex numbers."""

    position: Points
    velocity: Points
    facing: Points  # of length 1
    spin: Numbers
    has_ball: Flags
    ball: Points
    ball_velocity: Points
    ball_height: Numbers
    target: Points  # the point to reach, their goal, or the goal to keep
    teammates: Points  # [agent, robot], nearest first
    teammate_velocities: Points
    opponents: Points
    opponent_velocities: Points
    settings: Settings
    limits: RobotSettings

    @staticmethod
    def of(
        table: Points, target: Points, teammates: int, settings: Settings, team: Team
    ) -> "State":
        """From a table with so many teammates, which is copied."""
        bodies = table.transpose(1, 2, 0).copy()
        own, ball, mates = bodies[OWN], bodies[BALL], OTHERS + teammates
        return State(
            own[POSITION],
            own[VELOCITY],
            own[FACING],
            own[SPIN].real,
            own[HAS_BALL].real > 0,
            ball[POSITION],
            ball[VELOCITY],
            ball[HEIGHT].real,
            target,
            *_nearest_first(bodies[OTHERS:mates], own[POSITION]),
            *_nearest_first(bodies[mates:], own[POSITION]),
            settings,
            settings.team(team).robots,
        )


def unit(vectors: Points) -> Points:
    """Of length 1, or 0 for a vector of no length."""
    return vectors / (abs(vectors) + 1e-9)


def _nearest_first(robots: Points, origin: Points) -> tuple[Points, Points]:
    if len(robots) > 1:
        order = abs(robots[:, POSITION] - origin).argsort(axis=0, kind="stable")
        robots = np.take_along_axis(robots[:, :FACING], order[:, None], axis=0)
    return robots[:, POSITION].T, robots[:, VELOCITY].T


def table_of(
    ball: Ball, robots: tuple[Robot, ...], own: Robot, sizes: tuple[int, int], settings: Settings
) -> Points:
    """One agent's [body, column], with its nearest `sizes` teammates and opponents.

    A missing robot stands far beside the field.
    """
    others = sorted(robots, key=lambda robot: robot.position.distance(own.position))
    rows = [(complex(*ball.position), complex(*ball.velocity), ball.height, 0, 0), _row(own)]
    for team, size in zip((own.team, own.team.other), sizes, strict=True):
        found = [r for r in others if r.team is team and (team, r.id) != (own.team, own.id)][:size]
        rows += map(_row, found)
        rows += [(1j * settings.field.width, 0, 1, 0, 0)] * (size - len(found))
    return np.array(rows, np.complex128)


def _row(robot: Robot) -> tuple[complex, complex, complex, float, float]:
    position, velocity = complex(*robot.position), complex(*robot.velocity)
    return position, velocity, rect(1, robot.heading), robot.spin, robot.has_ball
