"""Judging a team that brings the ball to a restart itself."""

from typing import NamedTuple

from coach.model.geometry import Vec
from coach.model.scene import Scene
from coach.referee.preparation import AT_REST, SETTLE_TIME
from coach.settings import Settings
from coach.teams import Team

TIME_ALLOWED = 30.0
TOLERANCE = 0.15
CLEAR_FOR_OWN_KICK = 0.05
CLEAR_FOR_DROPPED_BALL = 0.5


class PlacementResult(NamedTuple):
    team: Team
    succeeded: bool
    error: float  # metres from the spot
    seconds: float


class PlacementJudge:
    def __init__(self, team: Team, spot: Vec, own_kick: bool, settings: Settings) -> None:
        self._team = team
        self._spot = spot
        gap = CLEAR_FOR_OWN_KICK if own_kick else CLEAR_FOR_DROPPED_BALL
        self._clearance = gap + settings.team(team).robots.radius + settings.ball.radius
        self._seconds = 0.0
        self._good_for = 0.0

    def watch(self, scene: Scene, elapsed: float, overdue: bool) -> PlacementResult | None:
        """The result, once the ball is placed or the time is up."""
        ball = scene.ball
        error = ball.position.distance(self._spot)
        good = (
            error <= TOLERANCE
            and ball.velocity.length < AT_REST
            and all(
                robot.position.distance(ball.position) >= self._clearance
                for robot in scene.robots
                if robot.team is self._team
            )
        )
        self._seconds += elapsed
        self._good_for = self._good_for + elapsed if good else 0.0
        succeeded = self._good_for >= SETTLE_TIME
        if succeeded or overdue:
            return PlacementResult(self._team, succeeded, error, self._seconds)
        return None
