"""Fills in what a league log's referee packets leave out, or all of it if there are none."""

from math import inf

from coach.analysis.analysis import REFEREE_DELAY
from coach.analysis.outcomes import in_goal
from coach.model.scene import Scene
from coach.referee.state import Phase
from coach.settings import Settings
from coach.snapshot import Snapshot
from coach.teams import PerTeam, Side, Team

INTO_THE_GOAL = 0.3  # a ball that arrives from further off in one scene was put there


class StandIn:
    """Takes the teams' ends from where they line up, and the goals from where the ball goes."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.refereed = self.ends_announced = False
        self._blue_side: Side | None = None
        self._score = PerTeam(0, 0)
        self._before: Scene | None = None
        self._last_in_goal = -inf

    def complete(self, snapshot: Snapshot) -> Snapshot:
        if self.ends_announced:
            return snapshot
        scene, game = snapshot.scene, snapshot.game
        if scene.robots and (self._blue_side is None or game.phase is Phase.KICKOFF):
            lead = sum(r.position.x * (1 if r.team is Team.BLUE else -1) for r in scene.robots)
            self._blue_side = Side.RIGHT if lead > 0 else Side.LEFT
        game = game._replace(blue_side=self._blue_side or Side.LEFT)
        if not self.refereed:
            if self._has_scored(scene):
                team = game.defender_at(scene.ball.position.x).other
                self._score = self._score.changed(team, self._score.of(team) + 1)
            game = game._replace(score=self._score)
        return snapshot._replace(game=game)

    def _has_scored(self, scene: Scene) -> bool:
        before, self._before, ball = self._before, scene, scene.ball
        if ball.height > self._settings.field.goal_height:
            return False
        if not in_goal(ball.position, self._settings):
            return False
        since, self._last_in_goal = scene.time - self._last_in_goal, scene.time
        if before is None or since < REFEREE_DELAY:
            return False
        came_from = before.ball.position
        through_the_mouth = self._settings.field.contains(came_from, self._settings.ball.radius)
        return through_the_mouth and came_from.distance(ball.position) < INTO_THE_GOAL
