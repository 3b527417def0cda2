"""Fouls while play is stopped or a restart has yet to be taken."""

from collections.abc import Iterator

from coach.model.geometry import Vec, distance_to_segment
from coach.model.scene import Robot, Scene
from coach.referee.fouls.foul import Foul, FoulRule, Offence, foul_by
from coach.referee.fouls.in_play import distance_to_area
from coach.referee.state import GameState, Phase
from coach.teams import Team

GRACE = 2.0
AREA_DISTANCE = 0.2
SPEED_TOLERANCE = 0.1  # for a tracker's noise
DISTANCE_TOLERANCE = 0.02


class StoppageRule(FoulRule):
    """Gives robots time to comply, then blames each team at most once in a stoppage."""

    offence: Offence
    phases: tuple[Phase, ...]
    _since: float | None = None
    _spot: Vec | None = None
    _blamed: tuple[Team, ...] = ()

    def breaks(self, robot: Robot, scene: Scene, state: GameState) -> bool:
        raise NotImplementedError

    def check(self, scene: Scene, state: GameState) -> Iterator[Foul]:
        if state.phase not in self.phases:
            self._since = None
        elif self._since is None or state.spot != self._spot:
            self._since, self._spot = state.clock, state.spot
        elif state.clock - self._since > GRACE:
            for robot in scene.robots:
                if robot.team not in self._blamed and self.breaks(robot, scene, state):
                    self._blamed += (robot.team,)
                    yield foul_by(robot, self.offence, state)

    def within(self, limit: float, distance: float, robot: Robot) -> bool:
        """Whether a robot whose centre is `distance` away has its rim closer than `limit`."""
        return distance - self.settings.team(robot.team).robots.radius < limit - DISTANCE_TOLERANCE


class StopSpeed(StoppageRule):
    offence = Offence.STOP_SPEED
    phases = (Phase.STOP,)

    def breaks(self, robot: Robot, scene: Scene, state: GameState) -> bool:
        return robot.velocity.length > self.settings.rules.stop_speed + SPEED_TOLERANCE


class StopDistance(StoppageRule):
    """Everyone keeps away from the ball at a stop, and the defenders until it is kicked."""

    offence = Offence.STOP_DISTANCE
    phases = (Phase.STOP, Phase.PREPARE_KICKOFF, Phase.KICKOFF, Phase.FREE_KICK)

    def breaks(self, robot: Robot, scene: Scene, state: GameState) -> bool:
        if robot.team is state.taker or scene.ball.velocity.length > 0.3:
            return False  # nobody is blamed for a ball that rolls at them
        distance = robot.position.distance(state.spot or scene.ball.position)
        return self.within(self.settings.rules.stop_distance, distance, robot)


class AreaDistance(StoppageRule):
    offence = Offence.AREA_DISTANCE
    phases = (Phase.STOP, Phase.FREE_KICK)

    def breaks(self, robot: Robot, scene: Scene, state: GameState) -> bool:
        end = state.attack_sign(robot.team)
        distance = distance_to_area(robot.position, end, self.settings.field)
        return self.within(AREA_DISTANCE, distance, robot)


class PlacementInterference(StoppageRule):
    offence = Offence.PLACEMENT_INTERFERENCE
    phases = (Phase.PLACEMENT,)

    def breaks(self, robot: Robot, scene: Scene, state: GameState) -> bool:
        if robot.team is state.taker or state.spot is None:
            return False
        distance = distance_to_segment(robot.position, scene.ball.position, state.spot)
        return self.within(self.settings.rules.stop_distance, distance, robot)
